'use client'

import { type ReactNode, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Card, CardHeader } from '@/components/ui/card'
import { Loaded } from '@/components/ui/loaded'
import { LongList } from '@/components/ui/long-list'
import { Row, Rows } from '@/components/ui/rows'
import { SearchInput } from '@/components/ui/search-input'
import { withWords } from '@/components/ui/with-words'
import { byName } from '@/lib/by-name'
import { useRetention } from '@/lib/queries/reports'
import type { Keep } from '@/lib/server/services/erasure/retention'
import { describeKeep, RetentionDialog, type Subject } from './retention-dialog'

export function Retention(): ReactNode {
  const retention = useRetention()
  const [changed, setChanged] = useState<Subject>()
  const [search, setSearch] = useState('')

  function row(subject: Subject, words: string): ReactNode {
    return (
      <Row key={subject.key}>
        <span className="min-w-0 flex-1">
          <span className="block truncate font-medium">{subject.name}</span>
          <span className="block text-xs text-muted-foreground">{words}</span>
        </span>
        <Button size="sm" aria-label={`Change the retention of ${subject.name}`} onClick={() => setChanged(subject)}>
          Change…
        </Button>
      </Row>
    )
  }

  return (
    <Loaded query={retention}>
      {({ keep, workflows }) => (
        <>
          <Card>
            <CardHeader
              title="Retention"
              description="How long closed requests are kept. An open request is never erased."
            />
            <Rows aria-label="Installation">{row({ name: 'This installation', keep }, describeKeep(keep))}</Rows>
          </Card>
          {workflows.length > 0 && (
            <Card>
              <CardHeader title="By workflow" description="A workflow can keep its requests for longer or for less." />
              <div className="border-b px-4 py-3">
                <SearchInput
                  label="Search workflows"
                  placeholder="Search by name"
                  value={search}
                  onSearch={setSearch}
                />
              </div>
              <LongList items={withWords(workflows, search, ({ name }) => name).sort(byName)}>
                {(shown) =>
                  shown.length === 0 ? (
                    <p className="p-4 text-muted-foreground">No workflow matches.</p>
                  ) : (
                    <Rows aria-label="Workflows" className="rounded-t-none">
                      {shown.map((workflow) => row(workflow, inEffect(workflow.keep, keep)))}
                    </Rows>
                  )
                }
              </LongList>
            </Card>
          )}
          {changed && <RetentionDialog subject={changed} inherited={keep} onClose={() => setChanged(undefined)} />}
        </>
      )}
    </Loaded>
  )
}

function inEffect(own: Keep, inherited: Keep): string {
  return own === 'inherit' ? `${describeKeep(inherited)}, as the installation has it` : describeKeep(own)
}
