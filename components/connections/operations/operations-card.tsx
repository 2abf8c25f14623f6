import { FileUp } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Card, CardHeader } from '@/components/ui/card'
import { PagedList } from '@/components/ui/paged-list'
import { Rows } from '@/components/ui/rows'
import { SearchInput } from '@/components/ui/search-input'
import { counted } from '@/lib/counted'
import type { OperationSummary } from '@/lib/nodes/call/operation'
import { operationsPath } from '@/lib/queries/operations'
import { usePaged } from '@/lib/queries/use-paged'
import type { ConnectionSummary } from '@/lib/server/services/connections/views'
import { OperationLine } from './operation-line'
import { OperationSheet } from './operation-sheet'
import { ReimportDialog } from './reimport-dialog'

const AT_ONCE = 20

export function OperationsCard({ connection }: { connection: ConnectionSummary }): ReactNode {
  const { name, operationCount, canManage } = connection
  const [isImporting, setIsImporting] = useState(false)
  const hasAny = operationCount > 0
  const actions = canManage && (
    <Button onClick={() => setIsImporting(true)}>
      <FileUp />
      {hasAny ? 'Import again' : 'Import OpenAPI'}
    </Button>
  )
  return (
    <Card>
      <CardHeader
        title="Operations"
        description={
          hasAny
            ? `An Action can choose among ${counted(operationCount, 'operation')}.`
            : "Import the service's description, and an Action gets a form for each call."
        }
        actions={actions}
        className={hasAny ? undefined : 'border-b-0'}
      />
      {hasAny && <OperationList connection={name} />}
      {isImporting && <ReimportDialog connection={name} onClose={() => setIsImporting(false)} />}
    </Card>
  )
}

function OperationList({ connection }: { connection: string }): ReactNode {
  const [search, setSearch] = useState('')
  const [opened, setOpened] = useState<OperationSummary>()
  const list = usePaged<OperationSummary>(operationsPath(connection), { q: search, limit: AT_ONCE })
  return (
    <>
      <div className="border-b px-4 py-3">
        <SearchInput
          label="Search operations"
          placeholder="Search by name, method or path"
          value={search}
          onSearch={setSearch}
        />
      </div>
      <PagedList
        list={list}
        empty={<p className="px-4 py-6 text-center text-muted-foreground">No operation matches.</p>}
      >
        {(items) => (
          <Rows aria-label="Operations" className="rounded-t-none">
            {items.map((item) => (
              <li key={item.id}>
                <button
                  type="button"
                  className="flex w-full items-baseline gap-3 px-4 py-2 text-left -outline-offset-2 transition-colors hover:bg-muted"
                  onClick={() => setOpened(item)}
                >
                  <OperationLine {...item} />
                </button>
              </li>
            ))}
          </Rows>
        )}
      </PagedList>
      {opened && <OperationSheet connection={connection} summary={opened} onClose={() => setOpened(undefined)} />}
    </>
  )
}
