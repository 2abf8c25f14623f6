'use client'

import { useMutation, useQueryClient } from '@tanstack/react-query'
import Link from 'next/link'
import { type ReactNode, useState } from 'react'
import { ProgressBar } from '@/components/progress/progress-bar'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Card, CardContent, CardFooter, CardHeader } from '@/components/ui/card'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { Loaded } from '@/components/ui/loaded'
import { PagedList } from '@/components/ui/paged-list'
import { Row, Rows } from '@/components/ui/rows'
import { RowNumber } from '@/components/ui/some-of'
import { counted } from '@/lib/counted'
import { useBulkRows, useBulkStart } from '@/lib/queries/bulk-starts'
import { postJson } from '@/lib/queries/client'
import type { BulkStartView } from '@/lib/server/services/bulk-starts/views'

interface BulkProgressProps {
  id: string
  startsAtOnce: boolean
  onLeave: () => void
}

export function BulkProgress({ id, startsAtOnce, onLeave }: BulkProgressProps): ReactNode {
  const [isDriving, setDriving] = useState(startsAtOnce)
  const query = useBulkStart(id, isDriving)
  const client = useQueryClient()
  const path = `/bulk-starts/${id}`
  const refresh = (): Promise<void> => client.invalidateQueries()
  const resume = useMutation({
    mutationFn: () => postJson(`${path}/continue`, { retryHeld: true }),
    onSuccess: () => setDriving(true),
    onSettled: refresh,
  })
  const drop = useMutation({ mutationFn: () => postJson(`${path}/drop`, {}), onSettled: refresh })
  const error = resume.error ?? query.error ?? query.failureReason

  return (
    <Loaded query={query}>
      {(bulk) => {
        const { name, state, total, counts } = bulk
        const isUnderWay = state === 'starting' && isDriving && !query.isError
        const left = counts.waiting + counts.held
        return (
          <>
            <Card>
              <CardHeader title={name} description={<span role="status">{summaryOf(bulk)}</span>} />
              <CardContent className="grid grid-cols-1 gap-4">
                <ProgressBar
                  label="Rows started"
                  value={counts.started}
                  max={total}
                  status={state === 'finished' ? 'completed' : 'running'}
                />
                {error && <Callout tone="danger">{error.message}</Callout>}
                {isUnderWay && (
                  <p className="text-muted-foreground">Keep this page open. If you leave, you can finish later.</p>
                )}
                {!isUnderWay && left > 0 && (
                  <Callout tone="warning" title={`${counted(left, 'row')} not started yet`}>
                    Going on starts only those. No row starts twice.
                  </Callout>
                )}
              </CardContent>
              <CardFooter>
                {isUnderWay && <Button onClick={() => setDriving(false)}>Stop</Button>}
                {!isUnderWay && (
                  <Button variant="ghost" onClick={onLeave}>
                    Another file
                  </Button>
                )}
                {!isUnderWay && left > 0 && (
                  <ConfirmDialog
                    title={`Drop ${counted(left, 'row')}?`}
                    description="They will not start. The requests that have started go on."
                    confirmLabel="Drop rows"
                    variant="danger"
                    onConfirm={() => drop.mutateAsync()}
                    trigger={<Button>Drop the rest</Button>}
                  />
                )}
                {!isUnderWay && counts.started > 0 && (
                  <Button asChild variant={left > 0 ? 'secondary' : 'primary'}>
                    <Link href={`/requests?bulk=${id}`}>See the requests</Link>
                  </Button>
                )}
                {!isUnderWay && left > 0 && (
                  <Button variant="primary" loading={resume.isPending} onClick={() => resume.mutate()}>
                    Go on
                  </Button>
                )}
              </CardFooter>
            </Card>
            {!isUnderWay && counts.refused > 0 && <StoppedRows id={id} status="refused" title="Refused" />}
            {!isUnderWay && counts.held > 0 && <StoppedRows id={id} status="held" title="Held for now" />}
          </>
        )
      }}
    </Loaded>
  )
}

function summaryOf({ total, counts }: BulkStartView): string {
  const others = (['held', 'refused', 'dropped'] as const)
    .filter((status) => counts[status] > 0)
    .map((status) => `${counts[status].toLocaleString('en')} ${status}`)
  return [`${counts.started.toLocaleString('en')} of ${counted(total, 'row')} started`, ...others].join(', ')
}

function StoppedRows({ id, status, title }: { id: string; status: 'held' | 'refused'; title: string }): ReactNode {
  const rows = useBulkRows(id, status)
  return (
    <Card>
      <CardHeader title={title} />
      <PagedList list={rows} empty={null}>
        {(items) => (
          <Rows aria-label={title} className="rounded-t-none">
            {items.map(({ row, error }) => (
              <Row key={row} className="wrap-anywhere items-baseline py-2">
                <RowNumber row={row} />
                {error?.message}
              </Row>
            ))}
          </Rows>
        )}
      </PagedList>
    </Card>
  )
}
