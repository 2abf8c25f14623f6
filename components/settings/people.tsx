'use client'

import { Plus, SearchX, Upload } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Card, CardHeader } from '@/components/ui/card'
import { EmptyState } from '@/components/ui/empty-state'
import { PagedList } from '@/components/ui/paged-list'
import { Rows } from '@/components/ui/rows'
import { SearchInput } from '@/components/ui/search-input'
import { Select } from '@/components/ui/select'
import { useUrlParams } from '@/components/ui/use-url-params'
import { useGroups, useUsers } from '@/lib/queries/directory'
import type { Actor } from '@/lib/server/auth/actor'
import { ImportPeopleDialog } from './import-people'
import { PersonDialog } from './person-dialog'
import { PersonRow } from './person-row'
import { roleOptions } from './roles'

const states = { active: 'Active', away: 'Away now', no_password: 'No password yet', deactivated: 'Deactivated' }

const addButton = (
  <Button variant="primary">
    <Plus />
    Add person
  </Button>
)

export function People({ viewer }: { viewer: Actor }): ReactNode {
  const [filters, setFilters] = useUrlParams(['q', 'group', 'state'])
  const [isImporting, setImporting] = useState(false)
  const list = useUsers(filters)
  const groups = new Set([...(useGroups().data ?? []).map(({ name }) => name), filters.group].filter(Boolean))

  const actions = (
    <>
      <Button onClick={() => setImporting(true)}>
        <Upload />
        Import
      </Button>
      <PersonDialog trigger={addButton} />
    </>
  )
  const nobody = (
    <EmptyState
      icon={SearchX}
      heading="h3"
      title="Nobody matches"
      description="Try other words, or fewer filters."
      action={<Button onClick={() => setFilters({ q: '', group: '', state: '' })}>Clear filters</Button>}
    />
  )

  return (
    <>
      <Card>
        <CardHeader title="People" description="Only those whom you add can sign in." actions={actions} />
        <div className="grid grid-cols-2 gap-2 border-b px-4 py-3 sm:grid-cols-[1fr_11rem_11rem]">
          <SearchInput
            label="Search people"
            placeholder="Search by name or email"
            value={filters.q}
            onSearch={(q) => setFilters({ q })}
            className="max-sm:col-span-2"
          />
          <Select
            aria-label="Group"
            value={filters.group}
            onChange={({ target }) => setFilters({ group: target.value })}
          >
            <option value="">All groups</option>
            {[...groups].map((group) => (
              <option key={group} value={group}>
                {group}
              </option>
            ))}
          </Select>
          <Select
            aria-label="State"
            value={filters.state}
            onChange={({ target }) => setFilters({ state: target.value })}
          >
            <option value="">Any state</option>
            {Object.entries(states).map(([state, label]) => (
              <option key={state} value={state}>
                {label}
              </option>
            ))}
          </Select>
        </div>
        <PagedList list={list} empty={nobody}>
          {(people) => (
            <Rows aria-label="People" className="rounded-t-none">
              {people.map((person) => (
                <PersonRow key={person.id} person={person} isViewer={person.id === viewer.id} />
              ))}
            </Rows>
          )}
        </PagedList>
      </Card>
      <dl className="grid gap-x-8 gap-y-3 px-4 sm:grid-cols-3">
        {roleOptions.map(({ label, description }) => (
          <div key={label}>
            <dt className="font-medium">{label}</dt>
            <dd className="text-muted-foreground">{description}</dd>
          </div>
        ))}
      </dl>
      {isImporting && <ImportPeopleDialog onClose={() => setImporting(false)} />}
    </>
  )
}
