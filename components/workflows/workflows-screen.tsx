'use client'

import { Archive, LayoutGrid, SearchX, Upload } from 'lucide-react'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Card } from '@/components/ui/card'
import { EmptyState } from '@/components/ui/empty-state'
import { Page, PageHeader } from '@/components/ui/page'
import { PagedList } from '@/components/ui/paged-list'
import { Rows } from '@/components/ui/rows'
import { SearchInput } from '@/components/ui/search-input'
import { SegmentedControl } from '@/components/ui/segmented-control'
import { useUrlParams } from '@/components/ui/use-url-params'
import { useWorkflows } from '@/lib/queries/lists'
import { useAbilities } from '../shell/abilities'
import { FirstWorkflow } from './first-workflow'
import { NewWorkflowDialog } from './new-workflow-dialog'
import { useImport } from './use-import'
import { WorkflowRow } from './workflow-row'

const shelves = [
  { value: 'current', label: 'Current' },
  { value: 'archived', label: 'Archived' },
]

export function WorkflowsScreen(): ReactNode {
  const [params, setFilters] = useUrlParams(['q', 'state'])
  const filters = { q: params.q, state: params.state === 'archived' ? 'archived' : '' }
  const workflows = useWorkflows(filters)
  const can = useAbilities()
  const importing = useImport()
  const isFiltered = Object.values(filters).some(Boolean)

  const empty = filters.q ? (
    <EmptyState
      icon={SearchX}
      title={filters.state ? 'No archived workflow matches' : 'No current workflow matches'}
      description="Search reads names, keys and descriptions."
      action={<Button onClick={() => setFilters({ q: '' })}>Clear the search</Button>}
    />
  ) : filters.state ? (
    <EmptyState
      icon={Archive}
      title="Nothing is archived"
      description="Archive a workflow that is no longer needed from its menu. Its requests and history stay."
    />
  ) : can.author ? (
    <FirstWorkflow />
  ) : (
    <EmptyState
      icon={Archive}
      title="Nothing to edit"
      description="The workflows that you may edit are all archived."
    />
  )

  return (
    <Page>
      <PageHeader
        title="Workflows"
        description="The processes that requests follow."
        actions={
          can.author && (
            <>
              <Button asChild>
                <Link href="/examples">
                  <LayoutGrid className="max-sm:hidden" />
                  Examples
                </Link>
              </Button>
              <Button onClick={importing.pick}>
                <Upload className="max-sm:hidden" />
                Import
              </Button>
              <NewWorkflowDialog variant={isFiltered || workflows.data?.length ? 'primary' : 'secondary'} />
            </>
          )
        }
      />
      {importing.dialog}
      <search className="flex gap-2">
        <SearchInput
          label="Search workflows"
          placeholder="Name, key or description"
          value={filters.q}
          onSearch={(q) => setFilters({ q })}
          className="min-w-0 flex-1"
        />
        <SegmentedControl
          aria-label="Show"
          options={shelves}
          value={filters.state || 'current'}
          onValueChange={(shelf) => setFilters({ state: shelf === 'archived' ? shelf : '' })}
          className="shrink-0"
        />
      </search>
      <Card className="-mt-2">
        <PagedList list={workflows} empty={empty}>
          {(items) => (
            <Rows aria-label="Workflows">
              {items.map((workflow) => (
                <WorkflowRow key={workflow.key} workflow={workflow} />
              ))}
            </Rows>
          )}
        </PagedList>
      </Card>
    </Page>
  )
}
