import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import type { ConnectionSummary } from '@/lib/server/services/connections/views'

const labels = { credentials: 'Needs credentials', sign_in: 'Not connected' }

export function LackBadge({ lacks }: Pick<ConnectionSummary, 'lacks'>): ReactNode {
  return lacks && <Badge tone="warning">{labels[lacks]}</Badge>
}
