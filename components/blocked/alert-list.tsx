'use client'

import type { ReactNode } from 'react'
import { toast } from 'sonner'
import { Button } from '@/components/ui/button'
import { Card, CardHeader } from '@/components/ui/card'
import { PagedList } from '@/components/ui/paged-list'
import { Row, RowLink, Rows } from '@/components/ui/rows'
import { StatusIcon } from '@/components/ui/status-badge'
import { Time } from '@/components/ui/time'
import { dismissAlertAction } from '@/lib/actions/requests'
import { useAlerts } from '@/lib/queries/lists'
import { useChange } from '@/lib/queries/use-change'
import type { AlertView } from '@/lib/server/services/alerts'

const causes: Record<AlertView['reason'], string> = {
  loop_protection: 'Came back too many times to',
  step_budget: 'Used up all its steps on reaching',
}

/** Takes no room while there are none. */
export function AlertList(): ReactNode {
  const alerts = useAlerts()
  const [newest, second] = alerts.data ?? []
  if (!newest && !alerts.error) return null
  return (
    <Card role="region" aria-label="Alerts">
      <CardHeader
        title="Stopped by loop protection"
        description="These did not finish their work. Their requests stay marked when you dismiss them."
        actions={newest && second && <DismissButton alert={newest.id} andEarlier />}
      />
      <PagedList list={alerts} empty={null}>
        {(items) => (
          <Rows className="rounded-t-none">
            {items.map((alert) => (
              <AlertRow key={alert.id} {...alert} />
            ))}
          </Rows>
        )}
      </PagedList>
    </Card>
  )
}

function AlertRow({ id, request, workflow, nodeName, reason, at }: AlertView): ReactNode {
  return (
    <Row className="items-start">
      <StatusIcon status="completed" overridden className="mt-0.5" />
      <div className="min-w-0 flex-1">
        <RowLink href={`/requests/${request.id}`}>
          {request.workflowName} <span className="font-normal text-muted-foreground">#{request.number}</span>
        </RowLink>
        <p className="wrap-anywhere text-xs text-muted-foreground">
          {causes[reason]} “{nodeName}”{workflow !== request.workflow && ` in the sub-workflow ${workflow}`} ·{' '}
          <Time value={at} />
        </p>
      </div>
      <DismissButton alert={id} />
    </Row>
  )
}

function DismissButton({ alert, andEarlier = false }: { alert: string; andEarlier?: boolean }): ReactNode {
  const dismiss = useChange(() => dismissAlertAction(alert, andEarlier), {
    onError: (error) => toast.error(error.message),
  })
  return (
    <Button size="sm" className="relative self-center" loading={dismiss.isPending} onClick={() => dismiss.mutate()}>
      {andEarlier ? 'Dismiss all' : 'Dismiss'}
    </Button>
  )
}
