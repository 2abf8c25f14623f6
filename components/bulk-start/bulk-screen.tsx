'use client'

import { FileSpreadsheet } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Badge } from '@/components/ui/badge'
import { Card, CardHeader } from '@/components/ui/card'
import { Page, PageHeader } from '@/components/ui/page'
import { PagedList } from '@/components/ui/paged-list'
import { Row, RowIcon, RowLink, Rows } from '@/components/ui/rows'
import { Time } from '@/components/ui/time'
import { useUrlParams } from '@/components/ui/use-url-params'
import { counted } from '@/lib/counted'
import { useBulkStarts } from '@/lib/queries/bulk-starts'
import type { FormView } from '@/lib/server/services/workflows/views'
import { BulkProgress } from './bulk-progress'
import { ChooseFile } from './choose-file'

export function BulkScreen({ form }: { form: FormView }): ReactNode {
  const [{ run }, setParams] = useUrlParams(['run'])
  // Only what was confirmed on this page starts unasked. A link or a reload never starts anything by itself.
  const [confirmed, setConfirmed] = useState<string>()
  const breadcrumb = [
    { label: 'New request', href: '/start' },
    { label: form.name, href: `/start/${form.key}` },
  ]
  function begin(id: string): void {
    setConfirmed(id)
    setParams({ run: id })
  }
  return (
    <Page className="max-w-3xl">
      <PageHeader
        breadcrumb={breadcrumb}
        title="Start many from a file"
        description="Each row becomes a request of yours."
      />
      {run ? (
        <BulkProgress key={run} id={run} startsAtOnce={run === confirmed} onLeave={() => setParams({ run: '' })} />
      ) : (
        <>
          <ChooseFile form={form} onConfirmed={begin} />
          <EarlierFiles workflow={form.key} onOpen={() => setConfirmed(undefined)} />
        </>
      )}
    </Page>
  )
}

function EarlierFiles({ workflow, onOpen }: { workflow: string; onOpen: () => void }): ReactNode {
  const list = useBulkStarts(workflow)
  if (!list.data?.length) return null
  return (
    <Card>
      <CardHeader title="Earlier files" />
      <PagedList list={list} empty={null}>
        {(items) => (
          <Rows aria-label="Earlier files" className="rounded-t-none">
            {items.map(({ id, name, state, total, counts, createdAt }) => (
              <Row key={id}>
                <RowIcon icon={FileSpreadsheet} />
                <div className="min-w-0 flex-1">
                  <RowLink href={`?run=${id}`} onClick={onOpen}>
                    {name}
                  </RowLink>
                  <p className="text-xs text-muted-foreground">
                    {counts.started.toLocaleString('en')} of {counted(total, 'row')} started, <Time value={createdAt} />
                  </p>
                </div>
                {state !== 'finished' && <Badge tone="warning">Unfinished</Badge>}
              </Row>
            ))}
          </Rows>
        )}
      </PagedList>
    </Card>
  )
}
