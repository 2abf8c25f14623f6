import { ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { CodeBlock } from '@/components/ui/code-block'
import { Time } from '@/components/ui/time'
import type { Exchange } from '@/lib/nodes/work'
import type { AttemptView } from '@/lib/server/services/requests/views'

interface AttemptsProps {
  attempts: AttemptView[]
  showsCodes: boolean
}

/** What each attempt of a call sent and heard back. The latest starts unfolded. */
export function Attempts({ attempts, showsCodes }: AttemptsProps): ReactNode {
  return (
    <div className="divide-y rounded-md border bg-surface">
      {attempts.map((attempt, index) => (
        <Attempt
          key={`${attempt.attempt} ${attempt.at}`}
          attempt={attempt}
          isLatest={index === attempts.length - 1}
          showsCode={showsCodes}
        />
      ))}
    </div>
  )
}

interface AttemptProps {
  attempt: AttemptView
  isLatest: boolean
  showsCode: boolean
}

function Attempt({ attempt, isLatest, showsCode }: AttemptProps): ReactNode {
  const { exchanges, error, at } = attempt
  const title = `Attempt ${attempt.attempt}`
  const status = exchanges.at(-1)?.status
  const isRefusal = error?.code === 'http_status'
  const fault = showsCode ? error?.code : 'Failed'
  return (
    <details aria-label={title} open={isLatest} className="group/attempt text-xs">
      <summary className="flex min-h-8 cursor-pointer list-none flex-wrap items-center gap-x-2 rounded-md px-2 py-1 hover:bg-accent pointer-coarse:min-h-10">
        <ChevronRight
          aria-hidden
          className="size-3.5 shrink-0 text-muted-foreground transition-transform group-open/attempt:rotate-90"
        />
        <span className="font-medium">{title}</span>
        <Badge tone={error ? 'danger' : 'success'}>{error && !isRefusal ? fault : (status ?? 'Done')}</Badge>
        <span className="ml-auto text-muted-foreground">
          <Time value={at} />
        </span>
      </summary>
      <div className="grid grid-cols-1 gap-2.5 px-2.5 pt-1 pb-2.5">
        {exchanges.map((exchange, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a page can be asked for twice, and the list never changes
          <Exchanged key={index} exchange={exchange} pageBefore={exchanges[index - 1]?.page} />
        ))}
        {error && !isRefusal && <p className="wrap-anywhere text-danger">{error.message}</p>}
      </div>
    </details>
  )
}

function Exchanged({ exchange, pageBefore }: { exchange: Exchange; pageBefore: number | undefined }): ReactNode {
  const { request, reply, page, tookMs } = exchange
  const leftOut = page && pageBefore ? page - pageBefore - 1 : 0
  const took = `${tookMs.toLocaleString('en')} ms`
  return (
    <div className="grid grid-cols-1 gap-1">
      {leftOut > 0 && (
        <p className="pb-1.5 text-center text-muted-foreground">
          {leftOut === 1 ? 'One page is' : `${leftOut} pages are`} not shown
        </p>
      )}
      <p className="text-muted-foreground">{page ? `Request for page ${page}` : 'Request'}</p>
      <CodeBlock className="max-h-40">{request}</CodeBlock>
      <p className="text-muted-foreground">{reply === undefined ? `No reply after ${took}` : `Reply after ${took}`}</p>
      {reply !== undefined && <CodeBlock className="max-h-40">{reply}</CodeBlock>}
    </div>
  )
}
