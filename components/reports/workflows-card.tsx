'use client'

import type { ReactNode } from 'react'
import { formatCount } from '@/components/progress/trail'
import { Card, CardHeader } from '@/components/ui/card'
import { cn } from '@/components/ui/cn'
import { LongList } from '@/components/ui/long-list'
import { Table, TableBody, TableCell, TableHead, TableHeader, TableRow } from '@/components/ui/table'
import { totalOf } from '@/lib/outcomes'
import type { Report } from '@/lib/server/services/reports/views'
import { Stack } from './outcome-chart'

export function WorkflowsCard({
  workflows,
  onChoose,
}: Pick<Report, 'workflows'> & { onChoose(key: string): void }): ReactNode {
  return (
    <Card role="region" aria-label="By workflow">
      <CardHeader title="By workflow" description="Choose one for its heat map and its form’s fields." />
      <LongList items={workflows}>
        {(shown) => (
          <Table folds>
            <TableHeader>
              <TableRow>
                <TableHead>Workflow</TableHead>
                <TableHead className="w-1/4">Outcomes</TableHead>
                {['Requests', 'Open', 'Completed', 'Failed', 'Stopped'].map((heading) => (
                  <TableHead key={heading} className="text-right">
                    {heading}
                  </TableHead>
                ))}
              </TableRow>
            </TableHeader>
            <TableBody>
              {shown.map(({ key, name, counts }) => (
                <TableRow key={key}>
                  <TableCell>
                    <button
                      type="button"
                      onClick={() => onChoose(key)}
                      className="block max-w-full truncate rounded-sm text-left font-medium after:absolute after:inset-0"
                    >
                      {name}
                    </button>
                  </TableCell>
                  <TableCell>
                    <Stack counts={counts} className="h-2 rounded-full" />
                  </TableCell>
                  <Count label="Requests" value={totalOf(counts)} />
                  <Count label="Open" value={counts.running + counts.blocked} />
                  <Count label="Completed" value={counts.completed} />
                  <Count label="Failed" value={counts.failed} />
                  <Count label="Stopped" value={counts.stopped} />
                </TableRow>
              ))}
            </TableBody>
          </Table>
        )}
      </LongList>
    </Card>
  )
}

function Count({ label, value }: { label: string; value: number }): ReactNode {
  return (
    <TableCell label={label} className={cn('text-right', value === 0 && 'text-muted-foreground')}>
      {formatCount(value)}
    </TableCell>
  )
}
