// How a test shows on the graph.
import { Pin } from 'lucide-react'
import type { ReactNode } from 'react'
import type { LineTone } from '@/components/canvas/edge-line'
import { Badge } from '@/components/ui/badge'
import { StatusIcon, shownStatusOf, statusLook } from '@/components/ui/status-badge'
import type { WorkflowNode } from '@/lib/workflow/file'
import { keyOf } from '@/lib/workflow/keys'
import { useEditor } from '../state/context'
import { useTrialState } from './context'
import { pictureOf } from './picture'
import { gistOf } from './wording'

const pinnedKeys = new WeakMap<WorkflowNode[], Set<string>>()

function pinnedIn(nodes: WorkflowNode[]): Set<string> {
  const keys = pinnedKeys.get(nodes) ?? new Set(nodes.filter(({ pin }) => pin).map(({ id }) => keyOf(id)))
  pinnedKeys.set(nodes, keys)
  return keys
}

/** How the test left a node, and whether it is pinned. It stands among the node's badges. */
export function TrialBadge({ nodeKey }: { nodeKey: string }): ReactNode {
  const status = useTrialState((state) => {
    const step = pictureOf(state).visits.get(nodeKey)?.shown
    return step && shownStatusOf(step)
  })
  const count = useTrialState((state) => pictureOf(state).visits.get(nodeKey)?.steps.length ?? 0)
  const isPinnedInDraft = useEditor(({ history }) => pinnedIn(history.present.file.nodes).has(nodeKey))
  const isPinned = useTrialState(({ source, recording }) =>
    source ? Object.keys(recording.pins).some((id) => keyOf(id) === nodeKey) : isPinnedInDraft,
  )
  return (
    <>
      {isPinned && (
        <Badge tone="info" role="img" aria-label="Pinned" title="Tests use its pinned output" className="px-1">
          <Pin />
        </Badge>
      )}
      {status && (
        <Badge tone={statusLook[status].tone} data-trial={status}>
          <StatusIcon status={status === 'running' ? 'waiting' : status} className="p-0 text-current" />
          {statusLook[status].label}
          {count > 1 && ` ×${count}`}
        </Badge>
      )}
    </>
  )
}

/** The line under a node's name while a test is shown, in place of its summary. */
export function useTrialLine(nodeKey: string): string | undefined {
  const step = useTrialState((state) => pictureOf(state).visits.get(nodeKey)?.shown)
  return step && gistOf(step)
}

/** Undefined while no test is shown. */
export function useTrialTone(edgeKey: string): LineTone | undefined {
  return useTrialState((state) => {
    if (!state.run) return undefined
    return pictureOf(state).exits.has(edgeKey.slice(0, edgeKey.lastIndexOf(':'))) ? 'strong' : 'muted'
  })
}
