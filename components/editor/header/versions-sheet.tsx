import { History } from 'lucide-react'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { toast } from 'sonner'
import { MoveAllButton } from '@/components/repair/move-all-dialog'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { EmptyState } from '@/components/ui/empty-state'
import { ErrorState } from '@/components/ui/error-state'
import { Sheet } from '@/components/ui/sheet'
import { ListSkeleton } from '@/components/ui/skeleton'
import { Time } from '@/components/ui/time'
import { usePaged } from '@/lib/queries/use-paged'
import { useRollBack } from '@/lib/queries/workflow-editor'
import type { VersionView } from '@/lib/server/services/workflows/views'
import { counted } from '../problems'
import { useEditor } from '../state/context'

export function VersionsSheet(): ReactNode {
  const trigger = (
    <Button>
      <History />
      <span className="max-sm:sr-only">Versions</span>
    </Button>
  )
  return (
    <Sheet
      trigger={trigger}
      title="Versions"
      description="New requests start on the live version, and stay on it unless an admin moves them."
    >
      <VersionList />
    </Sheet>
  )
}

function VersionList(): ReactNode {
  const key = useEditor(({ summary }) => summary.key)
  const {
    data: versions,
    error,
    refetch,
    hasNextPage,
    fetchNextPage,
    isFetchingNextPage,
  } = usePaged<VersionView>(`/workflows/${key}/versions`)
  if (!versions) return error ? <ErrorState description={error.message} onRetry={refetch} /> : <ListSkeleton rows={3} />
  if (versions.length === 0) {
    return (
      <EmptyState
        icon={History}
        heading="h3"
        title="No versions yet"
        description="Publish the draft to make the first one."
      />
    )
  }
  return (
    <>
      <ol className="divide-y rounded-lg border">
        {versions.map((version) => (
          <VersionRow key={version.version} {...version} />
        ))}
      </ol>
      {hasNextPage && (
        <Button className="mt-3 w-full" loading={isFetchingNextPage} onClick={() => fetchNextPage()}>
          Show older versions
        </Button>
      )}
    </>
  )
}

function VersionRow({ version, note, publishedAt, publishedBy, isLive, openRequests }: VersionView): ReactNode {
  const { key, liveVersion } = useEditor((state) => state.summary)
  const rollBack = useRollBack(key)
  const isOlder = version < (liveVersion ?? 0)
  const verb = isOlder ? 'Roll back' : 'Make live'

  return (
    <li aria-label={`Version ${version}`} className="flex items-start gap-3 p-3">
      <div className="grid min-w-0 flex-1 gap-1">
        <div className="flex items-center gap-2">
          <h3 className="font-medium">Version {version}</h3>
          {isLive && <Badge tone="success">Live</Badge>}
        </div>
        {note && <p className="wrap-anywhere whitespace-pre-line">{note}</p>}
        <p className="wrap-anywhere text-xs text-muted-foreground">
          {publishedBy.name} · <Time value={publishedAt} /> ·{' '}
          {openRequests > 0 ? counted(openRequests, 'open request') : 'No open requests'}
        </p>
        <MoveAllButton workflow={key} from={version} openRequests={openRequests} />
      </div>
      {isLive ? (
        <Button asChild size="sm" variant="ghost">
          <Link href={`/start/${key}`}>Open form</Link>
        </Button>
      ) : (
        <ConfirmDialog
          trigger={<Button size="sm">{verb}</Button>}
          title={isOlder ? `Roll back to version ${version}?` : `Make version ${version} live?`}
          description={`New requests will start on version ${version}. Requests under way stay on their version, and the draft stays as it is.`}
          confirmLabel={verb}
          onConfirm={async () => {
            await rollBack.mutateAsync(version)
            toast.success(`Version ${version} is live`)
          }}
        />
      )}
    </li>
  )
}
