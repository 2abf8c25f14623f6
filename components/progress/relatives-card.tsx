import { GitFork, StepForward } from 'lucide-react'
import type { ReactNode } from 'react'
import { RequestStatus } from '@/components/requests/request-status'
import { Card } from '@/components/ui/card'
import { Row, RowLink, Rows } from '@/components/ui/rows'
import type { Relative } from '@/lib/server/services/requests/views'

const looks = {
  forked: { icon: GitFork, origin: 'Forked from', offspring: 'Forked as' },
  continued: { icon: StepForward, origin: 'Continues', offspring: 'Continued as' },
}

export function RelativesCard({ relatives }: { relatives: Relative[] }): ReactNode {
  if (relatives.length === 0) return null
  return (
    <Card>
      <Rows aria-label="Linked requests">
        {relatives.map(({ relation, kind, request }) => {
          const look = looks[kind]
          return (
            <Row key={request.id} className="py-2.5">
              <look.icon aria-hidden className="size-4 shrink-0 text-muted-foreground" />
              <RowLink href={`/requests/${request.id}`} className="flex-1 text-link">
                {look[relation]} request #{request.number}
              </RowLink>
              <RequestStatus request={request} />
            </Row>
          )
        })}
      </Rows>
    </Card>
  )
}
