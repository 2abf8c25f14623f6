import { useMutation } from '@tanstack/react-query'
import { History, Inbox } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { RequestStatus } from '@/components/requests/request-status'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Dialog } from '@/components/ui/dialog'
import { EmptyState } from '@/components/ui/empty-state'
import { Loaded } from '@/components/ui/loaded'
import { SearchInput } from '@/components/ui/search-input'
import { Time } from '@/components/ui/time'
import { usePaged } from '@/lib/queries/use-paged'
import type { RequestSummary } from '@/lib/server/services/requests/views'
import { useEditor } from '../state/context'
import { usePaletteCommand } from '../state/use-palette-command'
import { useTrial } from './context'

export function LoadRequestDialog(): ReactNode {
  const [open, setOpen] = useState(false)
  usePaletteCommand({
    id: 'load-request',
    label: 'Test with a past request',
    group: 'Test',
    icon: History,
    run: () => setOpen(true),
  })
  const trigger = (
    <Button size="sm" variant="ghost" title="Test with a past request">
      <History />
      <span className="@max-2xl:sr-only">Past request</span>
    </Button>
  )
  return (
    <Dialog
      {...{ open, trigger }}
      onOpenChange={setOpen}
      title="Test with a past request"
      description="The draft runs on its input, and on the answers and replies that it was given. The request itself does not change."
      bodyClassName="grid grid-cols-1 content-start gap-3"
    >
      <RequestList onLoaded={() => setOpen(false)} />
    </Dialog>
  )
}

function RequestList({ onLoaded }: { onLoaded(): void }): ReactNode {
  const trial = useTrial()
  const workflow = useEditor(({ summary }) => summary.key)
  const [q, setQ] = useState('')
  const requests = usePaged<RequestSummary>('/requests', { workflow, q })
  const load = useMutation({ mutationFn: (id: string) => trial.loadRequest(id), onSuccess: onLoaded })

  return (
    <>
      <SearchInput label="Search requests" placeholder="Number, id or error" value={q} onSearch={setQ} />
      {load.error && <Callout tone="danger">{load.error.message}</Callout>}
      <Loaded query={requests}>
        {(items) =>
          items.length === 0 ? (
            <EmptyState
              icon={Inbox}
              heading="h3"
              title={q ? 'No request matches' : 'No requests yet'}
              description="The requests of this workflow that you may see are listed here."
            />
          ) : (
            <ul className="divide-y rounded-lg border">
              {items.map((request) => (
                <li key={request.id}>
                  <button
                    type="button"
                    disabled={load.isPending}
                    onClick={() => load.mutate(request.id)}
                    className="flex min-h-10 w-full items-center gap-3 px-3 text-left hover:bg-accent focus-visible:-outline-offset-2 disabled:opacity-60"
                  >
                    <span className="font-medium tabular-nums">#{request.number}</span>
                    <span className="min-w-0 flex-1 truncate text-muted-foreground">
                      {request.requester.name} · <Time value={request.createdAt} />
                    </span>
                    <RequestStatus request={request} />
                  </button>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      {requests.hasNextPage && (
        <Button loading={requests.isFetchingNextPage} onClick={() => requests.fetchNextPage()}>
          Show older requests
        </Button>
      )}
    </>
  )
}
