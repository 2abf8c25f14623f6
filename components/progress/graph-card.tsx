'use client'

import { ArrowLeft } from 'lucide-react'
import { type ReactNode, useMemo } from 'react'
import { ProgressGraph } from '@/components/canvas/progress-graph'
import { Button } from '@/components/ui/button'
import { Card } from '@/components/ui/card'
import type { Blueprint } from '@/lib/server/services/requests/views'
import { type Entry, lineageOf } from './entries'
import { graphStepsOf } from './graph-steps'
import type { PathView } from './use-path-view'

/** The request's own workflow, or the sub-workflow that the viewer has gone into. */
export function GraphCard({ view, blueprint }: { view: PathView; blueprint: Blueprint }): ReactNode {
  const { progress, tree, call, chosenStep } = view
  const { visits, entries } = useMemo(
    () => graphStepsOf(call?.inside ?? tree.top, lineageOf(tree.byId.get(chosenStep))),
    [call, tree, chosenStep],
  )
  const shownIterations = useMemo(() => {
    const loops = [...entries.values()].filter(({ step }) => step.iterations)
    return Object.fromEntries(loops.map(({ step }) => [step.node, progress.unfolded[step.id]?.iteration ?? 0]))
  }, [entries, progress])
  const within = labelOf(call)
  const nameOf = (caller: Entry | null): string =>
    blueprint.called[labelOf(caller) ?? '']?.name ?? progress.request.workflowName

  return (
    <Card
      role="region"
      aria-label="Graph"
      className="flex h-128 flex-col overflow-hidden lg:sticky lg:top-8 lg:h-[calc(100dvh-11rem)] lg:min-h-96"
    >
      {call && (
        <div className="flex items-center gap-2 border-b py-1.5 pr-4 pl-2">
          <Button variant="ghost" size="sm" className="max-w-1/2" onClick={() => view.showGraphOf(call.call)}>
            <ArrowLeft />
            <span className="truncate">Back to {nameOf(call.call)}</span>
          </Button>
          <h2 className="ml-auto truncate font-medium">{nameOf(call)}</h2>
        </div>
      )}
      <div className="relative min-h-0 flex-1">
        <ProgressGraph
          key={`${progress.request.version} ${within}`}
          outline={blueprint.called[within ?? ''] ?? blueprint}
          steps={visits}
          shownIterations={shownIterations}
          selectedNode={view.selectedNode}
          onSelectNode={(node) => view.chooseNode(node, node === null ? undefined : entries.get(node))}
        />
      </div>
    </Card>
  )
}

/** The `key@version` that a sub-workflow step runs. */
function labelOf(call: Entry | null): string | null {
  return call?.inside.entries[0]?.step.within ?? null
}
