'use client'

import { SlidersHorizontal } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { WorkflowFilter } from '@/components/requests/workflow-filter'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { SearchInput } from '@/components/ui/search-input'
import { SegmentedControl } from '@/components/ui/segmented-control'
import { Select } from '@/components/ui/select'
import { useUrlParams } from '@/components/ui/use-url-params'

export type InboxFilters = Record<'q' | 'workflow' | 'kind' | 'due' | 'status' | 'sort', string>

export const NO_FILTERS = { q: '', workflow: '', kind: '', due: '' }

/** The first of each is the default, which the address leaves out. */
const choices = {
  kind: { '': 'Any kind', approval: 'Approvals', form: 'Forms' },
  due: { '': 'Any due date', overdue: 'Overdue', soon: 'Due within 2 days' },
  sort: { '': 'Due first', oldest: 'Oldest first', newest: 'Newest first' },
}

const statuses = [
  { value: 'open', label: 'Open' },
  { value: 'done', label: 'Done' },
]

type Change = (changes: Partial<InboxFilters>) => void

/** An address that was edited by hand may hold what the API would refuse. */
export function useInboxFilters(): [InboxFilters, Change] {
  const [params, change] = useUrlParams(['q', 'workflow', 'kind', 'due', 'status', 'sort'])
  const known = (name: keyof typeof choices): string => (Object.hasOwn(choices[name], params[name]) ? params[name] : '')
  const status = params.status === 'done' ? 'done' : ''
  return [{ ...params, status, kind: known('kind'), due: status ? '' : known('due'), sort: known('sort') }, change]
}

export function InboxFilterBar({ filters, onChange }: { filters: InboxFilters; onChange: Change }): ReactNode {
  const [isUnfolded, setIsUnfolded] = useState(Boolean(filters.workflow || filters.kind || filters.due))
  const choose = (name: keyof typeof choices, label: string): ReactNode => (
    <Select
      aria-label={label}
      value={filters[name]}
      onChange={({ target }) => onChange({ [name]: target.value })}
      className="sm:w-36"
    >
      {Object.entries(choices[name]).map(([value, words]) => (
        <option key={value} value={value}>
          {words}
        </option>
      ))}
    </Select>
  )
  return (
    <search className="flex flex-wrap gap-2">
      <SegmentedControl
        aria-label="Open or done"
        options={statuses}
        value={filters.status || 'open'}
        onValueChange={(status) => onChange({ status: status === 'done' ? status : '' })}
      />
      <SearchInput
        label="Search tasks"
        placeholder="Number or name"
        value={filters.q}
        onSearch={(q) => onChange({ q })}
        className="min-w-0 flex-1 basis-24 sm:basis-52"
      />
      <Button
        iconOnly
        aria-label="Filters"
        aria-expanded={isUnfolded}
        onClick={() => setIsUnfolded(!isUnfolded)}
        className="sm:hidden"
      >
        <SlidersHorizontal />
      </Button>
      <div className={cn('basis-full grid-cols-2 gap-2 sm:contents', isUnfolded ? 'grid' : 'hidden')}>
        <WorkflowFilter value={filters.workflow} onChange={(workflow) => onChange({ workflow })} className="sm:w-40" />
        {choose('kind', 'Kind of task')}
        {!filters.status && choose('due', 'Due date')}
        {!filters.status && choose('sort', 'Order')}
      </div>
    </search>
  )
}
