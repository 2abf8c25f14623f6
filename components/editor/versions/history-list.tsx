import { Archive, ArchiveRestore, History, type LucideIcon, Pause, Play, Rocket, Undo2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { EmptyState } from '@/components/ui/empty-state'
import { PagedList } from '@/components/ui/paged-list'
import { Time } from '@/components/ui/time'
import { useWorkflowHistory } from '@/lib/queries/versions'
import type { WorkflowEventView } from '@/lib/server/services/workflows/views'
import { useEditor } from '../state/context'

const looks: Record<WorkflowEventView['kind'], { icon: LucideIcon; deed(version: number | null): string }> = {
  published: { icon: Rocket, deed: (version) => `published version ${version}` },
  republished: { icon: Rocket, deed: (version) => `published version ${version} again` },
  rolled_back: { icon: Undo2, deed: (version) => `rolled back to version ${version}` },
  made_live: { icon: Rocket, deed: (version) => `made version ${version} live` },
  paused: { icon: Pause, deed: () => 'paused the workflow' },
  resumed: { icon: Play, deed: () => 'resumed the workflow' },
  archived: { icon: Archive, deed: () => 'archived the workflow' },
  unarchived: { icon: ArchiveRestore, deed: () => 'unarchived the workflow' },
}

export function HistoryList(): ReactNode {
  const history = useWorkflowHistory(useEditor(({ summary }) => summary.key))
  const empty = (
    <EmptyState
      icon={History}
      heading="h3"
      title="Nothing has happened yet"
      description="Publishing, rolling back, pausing and archiving are recorded here."
    />
  )
  return (
    <PagedList list={history} empty={empty}>
      {(events) => (
        <ol aria-label="History" className="divide-y rounded-lg border">
          {events.map((event) => (
            <EventRow key={event.number} {...event} />
          ))}
        </ol>
      )}
    </PagedList>
  )
}

function EventRow({ kind, version, note, by, at }: WorkflowEventView): ReactNode {
  const { icon: Icon, deed } = looks[kind]
  return (
    <li className="flex gap-2.5 px-3 py-2.5">
      <Icon aria-hidden className="mt-0.75 size-3.5 shrink-0 text-muted-foreground" />
      <div className="wrap-anywhere min-w-0 flex-1">
        <p>
          <span className="font-medium">{by.name}</span> {deed(version)}
        </p>
        {note && <p className="whitespace-pre-line text-muted-foreground">{note}</p>}
      </div>
      <Time value={at} className="mt-0.5 shrink-0 text-xs text-muted-foreground" />
    </li>
  )
}
