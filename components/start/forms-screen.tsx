'use client'

import { ChevronRight, SearchX, SquarePen } from 'lucide-react'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Card } from '@/components/ui/card'
import { EmptyState } from '@/components/ui/empty-state'
import { Loaded } from '@/components/ui/loaded'
import { LongList } from '@/components/ui/long-list'
import { Page, PageHeader } from '@/components/ui/page'
import { Row, RowIcon, RowLink, Rows } from '@/components/ui/rows'
import { SearchInput } from '@/components/ui/search-input'
import { Time } from '@/components/ui/time'
import { useUrlParams } from '@/components/ui/use-url-params'
import { StateBadge } from '@/components/workflows/state-badge'
import { useForms } from '@/lib/queries/lists'
import type { ListedForm } from '@/lib/server/services/workflows/forms'
import { arrangeForms } from './catalogue'

export function FormsScreen({ canAuthor }: { canAuthor: boolean }): ReactNode {
  const forms = useForms()
  const [{ q }, setParams] = useUrlParams(['q'])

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
      <search>
        <SearchInput
          label="Search forms"
          placeholder="What do you need?"
          value={q}
          onSearch={(words) => setParams({ q: words })}
        />
      </search>
      <Loaded query={forms}>
        {(items) => {
          if (items.length === 0) return <Card>{empty}</Card>
          const { recent, others } = arrangeForms(items, q)
          if (recent.length + others.length === 0) {
            return (
              <Card>
                <EmptyState icon={SearchX} title="No forms match" description="Try fewer words, or other ones." />
              </Card>
            )
          }
          return (
            <>
              <FormList label="Recently used" forms={recent} isTitled />
              <FormList
                label={recent.length > 0 ? 'Other forms' : 'Forms'}
                forms={others}
                isTitled={recent.length > 0}
              />
            </>
          )
        }}
      </Loaded>
    </Page>
  )
}

function FormList({ label, forms, isTitled }: { label: string; forms: ListedForm[]; isTitled: boolean }): ReactNode {
  if (forms.length === 0) return null
  return (
    <div className="grid grid-cols-1 gap-2">
      {isTitled && <h2 className="font-medium text-muted-foreground">{label}</h2>}
      <Card>
        <LongList items={forms}>
          {(shown) => (
            <Rows aria-label={label}>
              {shown.map(({ key, name, description, state, lastStartedAt }) => (
                <Row key={key}>
                  <RowIcon icon={SquarePen} />
                  <div className="min-w-0 flex-1">
                    <RowLink href={`/start/${key}`}>{name}</RowLink>
                    <p className="wrap-anywhere line-clamp-2 text-xs text-muted-foreground">{description}</p>
                  </div>
                  {state === 'paused' && <StateBadge workflow={{ state, liveVersion: null }} />}
                  {lastStartedAt && (
                    <span className="text-xs text-muted-foreground max-sm:hidden">
                      Used <Time value={lastStartedAt} />
                    </span>
                  )}
                  <ChevronRight aria-hidden className="size-4 shrink-0 text-muted-foreground" />
                </Row>
              ))}
            </Rows>
          )}
        </LongList>
      </Card>
    </div>
  )
}
