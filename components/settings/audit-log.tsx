'use client'

import { Download, ScrollText } from 'lucide-react'
import type { ReactNode } from 'react'
import { DayFilter, startOfDay } from '@/components/ui/day-filter'
import { auditAreas, auditLabels } from '@/lib/audit-actions'
import { useAuditLog } from '@/lib/queries/access'
import type { AuditEntryView } from '@/lib/server/services/audit/read'
import { Button } from '../ui/button'
import { Card, CardHeader } from '../ui/card'
import { cn } from '../ui/cn'
import { EmptyState } from '../ui/empty-state'
import { PagedList } from '../ui/paged-list'
import { Row, Rows } from '../ui/rows'
import { SearchInput } from '../ui/search-input'
import { Select } from '../ui/select'
import { Time } from '../ui/time'
import { useUrlParams } from '../ui/use-url-params'

export function AuditLog(): ReactNode {
  const [params, setParams] = useUrlParams(['who', 'action', 'workflow', 'from', 'to'])
  const { who: q, action, workflow, from, to } = params
  const given = Object.entries({ q, action, workflow, from: startOfDay(from), until: startOfDay(to, 1) })
  const filters = Object.fromEntries(given.filter(([, value]) => value))
  const list = useAuditLog(filters)

  const exportLink = (
    <Button asChild>
      <a href={`/api/v1/audit/export?${new URLSearchParams(filters)}`} download>
        <Download />
        Export CSV
      </a>
    </Button>
  )
  const empty = (
    <EmptyState
      icon={ScrollText}
      title="No entry matches"
      description="An email, a request’s id and a key have to be whole."
    />
  )
  return (
    <Card>
      <CardHeader
        title="Audit log"
        description="Who did what, and when. It holds no request data."
        actions={exportLink}
      />
      <search className="grid gap-2 border-b px-4 py-2.5 sm:grid-cols-6">
        <SearchInput
          label="Email or request id"
          placeholder="Email or request id"
          value={q}
          onSearch={(who) => setParams({ who })}
          className="sm:col-span-3"
        />
        <SearchInput
          label="Workflow key"
          placeholder="Workflow key"
          value={workflow}
          onSearch={(workflow) => setParams({ workflow })}
          className="sm:col-span-3"
        />
        <div className="sm:col-span-2">
          <Select aria-label="Action" value={action} onChange={({ target }) => setParams({ action: target.value })}>
            <option value="">All actions</option>
            {Object.entries(auditAreas).map(([area, labels]) => (
              <optgroup key={area} label={area}>
                {Object.entries(labels).map(([value, label]) => (
                  <option key={value} value={value}>
                    {label}
                  </option>
                ))}
              </optgroup>
            ))}
          </Select>
        </div>
        <DayFilter label="From" value={from} onChange={(from) => setParams({ from })} />
        <DayFilter label="To" value={to} onChange={(to) => setParams({ to })} />
      </search>
      <PagedList list={list} empty={empty}>
        {(entries) => (
          <Rows aria-label="Entries" className="rounded-t-none">
            {entries.map((entry) => (
              <Entry key={entry.number} {...entry} />
            ))}
          </Rows>
        )}
      </PagedList>
    </Card>
  )
}

function Entry({ at, action, by, workflow, target, facts }: AuditEntryView): ReactNode {
  const details = Object.entries({ workflow, ...facts }).filter(([, value]) => value !== null)
  return (
    <Row className="items-start max-sm:flex-col max-sm:gap-1">
      <div className="wrap-anywhere min-w-0 flex-1">
        <p>
          <span className={cn('font-medium', action === 'sign_in_refused' && 'text-danger')}>
            {auditLabels[action]}
          </span>
          {target && <span className="text-muted-foreground"> · {target}</span>}
        </p>
        <p className="text-xs text-muted-foreground">
          {details.map(([name, value]) => `${name}: ${value}`).join(' · ')}
        </p>
      </div>
      <div className="max-w-full sm:max-w-[45%] sm:text-right">
        <p title={by.email ?? undefined} className="truncate">
          {by.name}
        </p>
        {by.key && <p className="truncate text-xs text-muted-foreground">with the key “{by.key}”</p>}
        <Time value={at} format="absolute" className="text-xs text-muted-foreground" />
      </div>
    </Row>
  )
}
