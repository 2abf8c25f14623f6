'use client'

import { Download, SearchX } from 'lucide-react'
import Link from 'next/link'
import type { ReactNode, Ref } from 'react'
import { useRegion } from '@/components/forms/viewer'
import { RequestStatus } from '@/components/requests/request-status'
import { Button } from '@/components/ui/button'
import { Card, CardHeader } from '@/components/ui/card'
import { EmptyState } from '@/components/ui/empty-state'
import { PagedList } from '@/components/ui/paged-list'
import { Table, TableBody, TableCell, TableHead, TableHeader, TableRow } from '@/components/ui/table'
import { Time } from '@/components/ui/time'
import { describeValue } from '@/lib/nodes/form/describe'
import type { Field as FormField } from '@/lib/nodes/form/schema'
import { useColumns, useTableRows } from '@/lib/queries/reports'
import type { TableRow as Request } from '@/lib/server/services/reports/views'
import { own } from '@/lib/value'
import { EraseButton } from './erase-dialog'
import { TableFilters } from './table-filters'
import type { ReportParams } from './use-report-params'

interface RequestTableProps {
  params: ReportParams
  canErase: boolean
  ref: Ref<HTMLDivElement>
}

export function RequestTable({ params, canErase, ref }: RequestTableProps): ReactNode {
  const { tableQuery } = params
  const { workflow, version } = tableQuery
  const rows = useTableRows(tableQuery)
  const fields = useColumns({ workflow, version }).data?.fields ?? []

  const actions = (
    <>
      {(['csv', 'xlsx'] as const).map((format) => (
        <Button key={format} asChild size="sm">
          <a href={`/api/v1/reports/export?${new URLSearchParams({ ...tableQuery, format })}`} download>
            <Download />
            {format === 'csv' ? 'Export CSV' : 'Export xlsx'}
          </a>
        </Button>
      ))}
      {canErase && <EraseButton filters={tableQuery} />}
    </>
  )
  const empty = (
    <EmptyState
      icon={SearchX}
      heading="h3"
      title="No requests match"
      description="Take a filter away, or choose a longer period."
    />
  )
  return (
    <Card
      ref={ref}
      role="region"
      aria-label="Requests"
      tabIndex={-1}
      className="scroll-mt-16 outline-none md:scroll-mt-4"
    >
      <CardHeader title="Requests" actions={actions} />
      <TableFilters params={params} />
      <PagedList list={rows} empty={empty}>
        {(requests) => (
          <Table folds={fields.length === 0}>
            <TableHeader>
              <TableRow>
                <TableHead>Request</TableHead>
                <TableHead>Status</TableHead>
                <TableHead>Requester</TableHead>
                <TableHead>Started</TableHead>
                {fields.map((field) => (
                  <TableHead key={field.name} className={alignmentOf(field)}>
                    {field.label ?? field.name}
                  </TableHead>
                ))}
              </TableRow>
            </TableHeader>
            <TableBody>
              {requests.map((request) => (
                <RequestRow key={request.id} request={request} fields={fields} namesWorkflow={!workflow} />
              ))}
            </TableBody>
          </Table>
        )}
      </PagedList>
    </Card>
  )
}

function RequestRow({
  request,
  fields,
  namesWorkflow,
}: {
  request: Request
  fields: FormField[]
  namesWorkflow: boolean
}): ReactNode {
  const { locale, timeZone } = useRegion()
  const { id, number, workflowName, requester, createdAt, values } = request
  return (
    <TableRow>
      <TableCell>
        <Link href={`/requests/${id}`} prefetch={false} className="rounded-sm font-medium after:absolute after:inset-0">
          #{number} {namesWorkflow && workflowName}
        </Link>
      </TableCell>
      <TableCell className="max-w-none">
        <RequestStatus request={request} />
      </TableCell>
      <TableCell label="Requester">{requester.name}</TableCell>
      <TableCell label="Started" className="col-span-2 text-muted-foreground">
        <Time value={createdAt} format="absolute" />
      </TableCell>
      {fields.map((field) => (
        <TableCell key={field.name} className={alignmentOf(field)}>
          {values ? (
            describeValue(field, own(values, field.name), locale, timeZone)
          ) : (
            <span className="text-muted-foreground">Hidden</span>
          )}
        </TableCell>
      ))}
    </TableRow>
  )
}

function alignmentOf({ type }: FormField): string | undefined {
  return type === 'number' || type === 'money' ? 'text-right' : undefined
}
