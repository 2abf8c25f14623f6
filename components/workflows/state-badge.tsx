import { Archive, Pause } from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import type { WorkflowSummary } from '@/lib/server/services/workflows/views'

interface StateBadgeProps {
  workflow: Pick<WorkflowSummary, 'state' | 'liveVersion'>
  /** The word for one that has no version yet. */
  unpublished?: string
}

export function StateBadge({ workflow: { state, liveVersion }, unpublished = 'Draft' }: StateBadgeProps): ReactNode {
  if (state === 'archived') {
    return (
      <Badge>
        <Archive aria-hidden />
        Archived
      </Badge>
    )
  }
  if (state === 'paused') {
    return (
      <Badge tone="warning">
        <Pause aria-hidden />
        {liveVersion === null ? 'Paused' : `Paused: v${liveVersion}`}
      </Badge>
    )
  }
  return liveVersion === null ? <Badge>{unpublished}</Badge> : <Badge tone="success">Live: v{liveVersion}</Badge>
}
