import { Hourglass } from 'lucide-react'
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
  return <StatusBadge status={request.status} overridden={request.override !== null} />
}
