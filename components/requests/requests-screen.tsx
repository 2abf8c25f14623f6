'use client'

import { Inbox, ListChecks, Plus, SearchX } from 'lucide-react'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { Avatar } from '@/components/ui/avatar'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Card } from '@/components/ui/card'
import { EmptyState } from '@/components/ui/empty-state'
import { Page, PageHeader } from '@/components/ui/page'
import { PagedList } from '@/components/ui/paged-list'
import { Row, RowLink, Rows } from '@/components/ui/rows'
import { Time } from '@/components/ui/time'
import { useUrlParams } from '@/components/ui/use-url-params'
import { useRequests } from '@/lib/queries/lists'
import type { ListedRequest } from '@/lib/server/services/requests/views'
import { FilterBar, knownFilters, toQuery } from './request-filters'
import { RequestStatus } from './request-status'

const NO_FILTERS = { q: '', status: '', workflow: '', bulk: '' }

export function RequestsScreen({ seesAll }: { seesAll: boolean }): ReactNode {
  const [params, setFilters] = useUrlParams(['q', 'status', 'workflow', 'whose', 'bulk'])
  const filters = knownFilters(params, seesAll ? 'all' : 'mine')
  const requests = useRequests(toQuery(filters))

  const empty =
    filters.q || filters.status || filters.workflow || filters.bulk ? (
      <EmptyState
        icon={SearchX}
        title="No requests match"
        description="Search reads numbers, workflows, nodes, errors and reasons for cancelling. It does not read what people submitted."
        action={<Button onClick={() => setFilters(NO_FILTERS)}>Clear filters</Button>}
      />
    ) : (
      <EmptyState
        icon={ListChecks}
        title={filters.whose === 'asked' ? 'Nobody has asked you yet' : 'No requests yet'}
        description="Fill in a workflow’s form, and follow the request from here."
        action={
          <Button asChild>
            <Link href="/start">Start a request</Link>
          </Button>
        }
      />
    )

  return (
    <Page>
      <PageHeader
        title="Requests"
        description={
          seesAll ? 'Every request that you may see, newest first.' : 'Those that you started or were asked about.'
        }
        actions={
          <Button asChild variant="primary">
            <Link href="/start">
              <Plus />
              New request
            </Link>
          </Button>
        }
      />
      {filters.bulk && (
        <Callout
          action={
            <Button size="sm" onClick={() => setFilters({ bulk: '' })}>
              Show all
            </Button>
          }
        >
          Only the requests that were started from one file.
        </Callout>
      )}
      <FilterBar filters={filters} onChange={setFilters} />
      <Card className="-mt-2">
        <PagedList list={requests} empty={empty}>
          {(items) => (
            <Rows aria-label="Requests">
              {items.map((request) => (
                <RequestRow key={request.id} request={request} />
              ))}
            </Rows>
          )}
        </PagedList>
      </Card>
    </Page>
  )
}

function RequestRow({ request }: { request: ListedRequest }): ReactNode {
  const { id, number, workflowName, requester, error, createdAt } = request
  return (
    <Row className="gap-y-1.5 py-2.5 max-sm:flex-wrap sm:gap-x-4">
      <div className="min-w-0 flex-1 max-sm:basis-full">
        <RowLink href={`/requests/${id}`}>
          <span className="mr-1 font-normal text-muted-foreground tabular-nums">#{number}</span> {workflowName}
        </RowLink>
        {error && <p className="truncate text-xs text-muted-foreground">{error.message}</p>}
        {!error && request.holders.length > 0 && (
          <p className="truncate text-xs text-muted-foreground">With {holdersOf(request)}</p>
        )}
      </div>
      {request.myTask && (
        <Link href={`/inbox/${request.myTask}`} prefetch={false} className="relative flex rounded-md">
          <Badge tone="warning" className="hover:underline">
            <Inbox aria-hidden />
            Waits for you
          </Badge>
        </Link>
      )}
      <RequestStatus request={request} />
      <span className="flex w-40 shrink-0 items-center gap-2 text-muted-foreground max-lg:hidden">
        <Avatar name={requester.name} size="sm" />
        <span className="truncate">{requester.name}</span>
      </span>
      <Time value={createdAt} className="ml-auto shrink-0 text-right text-xs text-muted-foreground sm:w-24" />
    </Row>
  )
}

function holdersOf({ holders, moreHolders }: ListedRequest): string {
  const names = holders.map(({ name }) => name)
  return new Intl.ListFormat('en-GB').format(moreHolders > 0 ? [...names, `${moreHolders} more`] : names)
}
