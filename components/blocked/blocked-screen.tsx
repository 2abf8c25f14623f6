'use client'

import { CircleCheck } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Card } from '@/components/ui/card'
import { EmptyState } from '@/components/ui/empty-state'
import { Page, PageHeader } from '@/components/ui/page'
import { PagedList } from '@/components/ui/paged-list'
import { Rows } from '@/components/ui/rows'
import { useBlockedGroups } from '@/lib/queries/lists'
import { AlertList } from './alert-list'
import { GroupDialog, type GroupRepair } from './group-dialog'
import { GroupRow } from './group-row'

const nothingBlocked = (
  <EmptyState
    icon={CircleCheck}
    tone="success"
    title="Nothing is blocked"
    description="When a step fails and its workflow does not handle it, it waits here for you."
  />
)

export function BlockedScreen(): ReactNode {
  const groups = useBlockedGroups()
  // Kept here, because a group leaves the list while it is being repaired.
  const [repair, setRepair] = useState<GroupRepair | null>(null)
  return (
    <Page>
      <PageHeader
        title="Blocked"
        description="Steps that cannot go on without help, grouped by cause, the longest blocked first."
      />
      <AlertList />
      <Card>
        <PagedList list={groups} empty={nothingBlocked}>
          {(items) => (
            <Rows aria-label="Causes">
              {items.map((group) => (
                <GroupRow
                  key={[group.workflow, group.within, group.node, group.code].join(' ')}
                  group={group}
                  onRepair={(how) => setRepair({ how, group })}
                />
              ))}
            </Rows>
          )}
        </PagedList>
      </Card>
      {repair && <GroupDialog {...repair} onClose={() => setRepair(null)} />}
    </Page>
  )
}
