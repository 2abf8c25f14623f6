'use client'

import { Package } from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { Card } from '@/components/ui/card'
import { EmptyState } from '@/components/ui/empty-state'
import { Page, PageHeader } from '@/components/ui/page'
import { PagedList } from '@/components/ui/paged-list'
import { Row, RowIcon, RowLink, Rows } from '@/components/ui/rows'
import { Time } from '@/components/ui/time'
import { counted } from '@/lib/counted'
import { useModules } from '@/lib/queries/modules'
import type { ModuleSummary } from '@/lib/server/services/modules'
import { NewModuleDialog } from './new-module-dialog'

export function ModulesScreen(): ReactNode {
  const modules = useModules()
  const empty = (
    <EmptyState
      icon={Package}
      title="No modules yet"
      description="Write a helper once, and import it in the Function nodes of any workflow."
    />
  )
  return (
    <Page>
      <PageHeader title="Modules" description="Code that Function nodes share." actions={<NewModuleDialog />} />
      <Card>
        <PagedList list={modules} empty={empty}>
          {(items) => (
            <Rows aria-label="Modules">
              {items.map((item) => (
                <ModuleRow key={item.name} {...item} />
              ))}
            </Rows>
          )}
        </PagedList>
      </Card>
    </Page>
  )
}

function ModuleRow({ name, usedBy, updatedAt }: ModuleSummary): ReactNode {
  const behind = usedBy.filter(({ isOutdated }) => isOutdated).length
  return (
    <Row>
      <RowIcon icon={Package} className="max-sm:hidden" />
      <div className="min-w-0 flex-1">
        <RowLink href={`/modules/${name}`}>{name}</RowLink>
        <p className="truncate text-xs text-muted-foreground">
          {usedBy.length > 0 ? `Used by ${counted(usedBy.length, 'workflow')}` : 'No published workflow uses it'}
        </p>
      </div>
      {behind > 0 && <Badge tone="warning">{behind} on older code</Badge>}
      <span className="w-36 shrink-0 text-right text-xs text-muted-foreground max-md:hidden">
        Edited <Time value={updatedAt} />
      </span>
    </Row>
  )
}
