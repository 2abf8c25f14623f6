'use client'

import { Database, Globe, Plug, Plus } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Card } from '@/components/ui/card'
import { EmptyState } from '@/components/ui/empty-state'
import { Page, PageHeader } from '@/components/ui/page'
import { PagedList } from '@/components/ui/paged-list'
import { Row, RowIcon, RowLink, Rows } from '@/components/ui/rows'
import { counted } from '@/lib/counted'
import { useConnections } from '@/lib/queries/connections'
import type { ConnectionSummary } from '@/lib/server/services/connections/views'
import { LackBadge } from './lack-badge'
import { NewConnectionDialog } from './new-connection-dialog'
import { ImportOpenApi } from './operations/import-openapi'

export function ConnectionsScreen(): ReactNode {
  const connections = useConnections()
  const [isCreating, setIsCreating] = useState(false)
  const actions = (
    <>
      <ImportOpenApi />
      <Button variant="primary" onClick={() => setIsCreating(true)}>
        <Plus />
        New connection
      </Button>
    </>
  )
  const empty = (
    <EmptyState
      icon={Plug}
      title="No connections yet"
      description="Keep the address and credentials of a service in one place, and let chosen workflows call it."
    />
  )
  return (
    <Page>
      <PageHeader title="Connections" description="The services and databases that workflows call." actions={actions} />
      <Card>
        <PagedList list={connections} empty={empty}>
          {(items) => (
            <Rows aria-label="Connections">
              {items.map((item) => (
                <ConnectionRow key={item.name} {...item} />
              ))}
            </Rows>
          )}
        </PagedList>
      </Card>
      {isCreating && <NewConnectionDialog onClose={() => setIsCreating(false)} />}
    </Page>
  )
}

function ConnectionRow({ name, title, kind, address, lacks, workflows, owner }: ConnectionSummary): ReactNode {
  return (
    <Row>
      <RowIcon icon={kind === 'http' ? Globe : Database} className="max-sm:hidden" />
      <div className="min-w-0 flex-1">
        <RowLink href={`/connections/${name}`}>{title}</RowLink>
        <p className="truncate text-xs text-muted-foreground">{address}</p>
      </div>
      <LackBadge lacks={lacks} />
      <div className="w-40 shrink-0 text-right text-xs text-muted-foreground max-md:hidden">
        <p>{workflows.length > 0 ? `Granted to ${counted(workflows.length, 'workflow')}` : 'Not granted yet'}</p>
        <p className="truncate">{owner.name}</p>
      </div>
    </Row>
  )
}
