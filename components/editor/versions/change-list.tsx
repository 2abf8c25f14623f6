import { ArrowRight } from 'lucide-react'
import { memo, type ReactNode, useEffect, useRef, useState } from 'react'
import { KindIcon } from '@/components/canvas/kind-look'
import { portLabel } from '@/components/canvas/node-card'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { limits } from '@/lib/limits'
import type { EdgeChange, NodeChange, WorkflowDiff } from '@/lib/workflow/diff'
import type { SettingChange } from '@/lib/workflow/diff/settings'
import { DEFAULT_PORT } from '@/lib/workflow/file'
import { ChangeBadge } from './change-look'
import { SettingChanges } from './setting-changes'

export type Chosen = NodeChange | EdgeChange

interface ChangeListProps {
  diff: WorkflowDiff
  chosen: Chosen | null
  onChoose(change: Chosen): void
}

const HEADER =
  'flex w-full items-center gap-2 rounded-lg px-3 py-2 text-left hover:bg-muted focus-visible:-outline-offset-2'

export function ChangeList({ diff, chosen, onChoose }: ChangeListProps): ReactNode {
  return (
    <div className="grid grid-cols-1 gap-4 p-3">
      <SettingSection title="Workflow" changes={diff.workflow} />
      <Entries title="Nodes" changes={diff.nodes} {...{ chosen, onChoose }} />
      <Entries title="Edges" changes={diff.edges} {...{ chosen, onChoose }} />
      <SettingSection title="Sub-workflows and modules" changes={diff.parts} />
    </div>
  )
}

function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section aria-label={title} className="grid grid-cols-1 gap-2">
      <h3 className="px-1 text-xs font-medium text-muted-foreground">{title}</h3>
      {children}
    </section>
  )
}

function SettingSection({ title, changes }: { title: string; changes: SettingChange[] }): ReactNode {
  if (changes.length === 0) return null
  return (
    <Section title={title}>
      <div className="rounded-lg border bg-surface pt-2.5">
        <SettingChanges changes={changes} />
      </div>
    </Section>
  )
}

function Entries({
  title,
  changes,
  chosen,
  onChoose,
}: Omit<ChangeListProps, 'diff'> & { title: string; changes: Chosen[] }): ReactNode {
  const [listed, setListed] = useState<number>(limits.diff.entriesAtOnce)
  const needed = chosen ? changes.indexOf(chosen) + 1 : 0
  if (needed > listed) setListed(needed)
  if (changes.length === 0) return null
  return (
    <Section title={title}>
      <ul className="grid grid-cols-1 gap-2">
        {changes.slice(0, listed).map((change) => (
          <Entry
            key={`${change.change} ${change.index}`}
            change={change}
            isChosen={change === chosen}
            onChoose={onChoose}
          />
        ))}
      </ul>
      {changes.length > listed && (
        <Button onClick={() => setListed(listed + limits.diff.entriesAtOnce)}>
          Show more ({changes.length - listed} left)
        </Button>
      )}
    </Section>
  )
}

const Entry = memo(function Entry({
  change,
  isChosen,
  onChoose,
}: Pick<ChangeListProps, 'onChoose'> & { change: Chosen; isChosen: boolean }): ReactNode {
  const entry = useRef<HTMLLIElement>(null)
  useEffect(() => {
    if (isChosen) entry.current?.scrollIntoView({ block: 'nearest' })
  }, [isChosen])
  const isNode = 'settings' in change
  return (
    <li
      ref={entry}
      className={cn('scroll-my-3 rounded-lg border bg-surface', isChosen && 'border-ring ring-2 ring-ring/25')}
    >
      <button type="button" aria-current={isChosen} className={HEADER} onClick={() => onChoose(change)}>
        {isNode ? <NodeName node={change} /> : <EdgeName edge={change} />}
        <ChangeBadge change={change.change} />
      </button>
      {isNode && <SettingChanges changes={change.settings} />}
    </li>
  )
})

function NodeName({ node }: { node: NodeChange }): ReactNode {
  return (
    <>
      <KindIcon kind={node.kind} className="size-6 rounded-md" />
      <span className="wrap-anywhere min-w-0 flex-1 font-medium">{node.name}</span>
    </>
  )
}

function EdgeName({ edge }: { edge: EdgeChange }): ReactNode {
  return (
    <span className="wrap-anywhere relative min-w-0 flex-1">
      {edge.fromName}
      {edge.port !== DEFAULT_PORT && <span className="text-muted-foreground"> ({portLabel(edge.port)})</span>}
      <ArrowRight aria-hidden className="mx-1.5 inline size-3.5 text-muted-foreground" />
      <span className="sr-only"> to </span>
      {edge.toName}
    </span>
  )
}
