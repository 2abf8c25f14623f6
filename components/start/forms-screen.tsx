'use client'

import { ChevronRight, SquarePen } from 'lucide-react'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Card } from '@/components/ui/card'
import { EmptyState } from '@/components/ui/empty-state'
import { Page, PageHeader } from '@/components/ui/page'
import { PagedList } from '@/components/ui/paged-list'
import { Row, RowIcon, RowLink, Rows } from '@/components/ui/rows'
import { StateBadge } from '@/components/workflows/state-badge'
import { useForms } from '@/lib/queries/lists'

export function FormsScreen({ canAuthor }: { canAuthor: boolean }): ReactNode {
  const forms = useForms()
  const empty = (
    <EmptyState
      icon={SquarePen}
      title="Nothing to start yet"
      description={`A workflow appears here once ${canAuthor ? 'you publish' : 'an author publishes'} it.`}
      action={
        canAuthor && (
          <Button asChild variant="primary">
            <Link href="/workflows">Go to workflows</Link>
          </Button>
        )
      }
    />
  )
  return (
    <Page>
      <PageHeader title="New request" description="Choose what to start." />
      <Card>
        <PagedList list={forms} empty={empty}>
          {(items) => (
            <Rows aria-label="Forms">
              {items.map(({ key, name, description, state }) => (
                <Row key={key}>
                  <RowIcon icon={SquarePen} />
                  <div className="min-w-0 flex-1">
                    <RowLink href={`/start/${key}`}>{name}</RowLink>
                    <p className="wrap-anywhere line-clamp-2 text-xs text-muted-foreground">{description}</p>
                  </div>
                  {state === 'paused' && <StateBadge workflow={{ state, liveVersion: null }} />}
                  <ChevronRight aria-hidden className="size-4 shrink-0 text-muted-foreground" />
                </Row>
              ))}
            </Rows>
          )}
        </PagedList>
      </Card>
    </Page>
  )
}
