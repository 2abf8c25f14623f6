import { Hourglass, Undo2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { StatusBadge } from '@/components/ui/status-badge'
import type { RequestSummary } from '@/lib/server/services/requests/views'

/** Screens show a request's status through this, so that loop protection never passes for success. */
export function RequestStatus({ request }: { request: RequestSummary }): ReactNode {
  if (request.isQueued) {
    return (
      <Badge>
        <Hourglass aria-hidden />
        Queued
      </Badge>
    )
  }
  if (request.isWithdrawing && request.closedAt === null) {
    return (
      <Badge tone={request.status === 'blocked' ? 'blocked' : 'neutral'}>
        <Undo2 aria-hidden />
        {request.status === 'blocked' ? 'Withdrawing, blocked' : 'Withdrawing'}
      </Badge>
    )
  }
  return <StatusBadge status={request.status} overridden={request.override !== null} />
}
