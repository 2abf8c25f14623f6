'use client'

import type { ReactNode } from 'react'
import { SearchInput } from '@/components/ui/search-input'
import { SegmentedControl } from '@/components/ui/segmented-control'
import { Select } from '@/components/ui/select'
import { statusLook } from '@/components/ui/status-badge'
import type { RequestStatus } from '@/lib/engine'
import { type RequestFilters, useForms } from '@/lib/queries/lists'

const statuses: RequestStatus[] = ['running', 'blocked', 'completed', 'rejected', 'failed', 'withdrawn', 'cancelled']

const requesters = [
  { value: 'anybody', label: 'All' },
  { value: 'me', label: 'Mine' },
]

interface FilterBarProps {
  filters: RequestFilters
  onChange: (changes: Partial<RequestFilters>) => void
}

/** An address that was edited by hand may hold what the API would refuse. */
export function knownFilters(filters: RequestFilters): RequestFilters {
  return {
    ...filters,
    status: statuses.find((status) => status === filters.status) ?? '',
    requester: filters.requester === 'me' ? 'me' : '',
  }
}

export function FilterBar({ filters, onChange }: FilterBarProps): ReactNode {
  const workflows = useForms().data ?? []
  const isUnlisted = filters.workflow !== '' && !workflows.some(({ key }) => key === filters.workflow)
  return (
    <search className="flex flex-wrap gap-2">
      <SearchInput
        label="Search requests"
        placeholder="Number, workflow or error"
        value={filters.q}
        onSearch={(q) => onChange({ q })}
        className="min-w-0 flex-1 basis-52"
      />
      <SegmentedControl
        aria-label="Started by"
        options={requesters}
        value={filters.requester || 'anybody'}
        onValueChange={(requester) => onChange({ requester: requester === 'me' ? 'me' : '' })}
      />
      <Select
        aria-label="Status"
        value={filters.status}
        onChange={({ target }) => onChange({ status: target.value })}
        className="w-36 max-sm:grow"
      >
        <option value="">Any status</option>
        {statuses.map((status) => (
          <option key={status} value={status}>
            {statusLook[status].label}
          </option>
        ))}
      </Select>
      <Select
        aria-label="Workflow"
        value={filters.workflow}
        onChange={({ target }) => onChange({ workflow: target.value })}
        className="w-36 max-sm:grow sm:w-48"
      >
        <option value="">Any workflow</option>
        {isUnlisted && <option value={filters.workflow}>{filters.workflow}</option>}
        {workflows.map(({ key, name }) => (
          <option key={key} value={key}>
            {name}
          </option>
        ))}
      </Select>
    </search>
  )
}
