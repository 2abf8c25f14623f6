'use client'

import type { ReactNode } from 'react'
import { formatCount } from '@/components/progress/trail'
import { Button } from '@/components/ui/button'
import { Card, CardHeader } from '@/components/ui/card'
import { Table, TableBody, TableCell, TableHead, TableHeader, TableRow } from '@/components/ui/table'
import { Time } from '@/components/ui/time'
import { counted } from '@/lib/counted'
import type { Report } from '@/lib/server/services/reports/views'

interface OverdueCardProps {
  overdue: Report['overdue']
  namesWorkflow: boolean
  onShow(): void
}

export function OverdueCard({ overdue: { tasks, groups }, namesWorkflow, onShow }: OverdueCardProps): ReactNode {
  const unlisted = tasks - groups.reduce((sum, group) => sum + group.tasks, 0)
  return (
    <Card role="region" aria-label="Overdue tasks">
      <CardHeader
        title={tasks === 0 ? 'Overdue tasks' : counted(tasks, 'overdue task')}
        description="As of now, whenever their requests were started."
        actions={
          tasks > 0 && (
            <Button size="sm" onClick={onShow}>
              Show requests
            </Button>
          )
        }
      />
      {tasks === 0 && <p className="p-4 text-muted-foreground">No open task is past its due time.</p>}
      {tasks > 0 && (
        <Table folds>
          <TableHeader>
            <TableRow>
              <TableHead>Step</TableHead>
              <TableHead>With</TableHead>
              <TableHead className="text-right">Tasks</TableHead>
              <TableHead className="text-right">Oldest was due</TableHead>
            </TableRow>
          </TableHeader>
          <TableBody>
            {groups.map(({ workflow, workflowName, nodeName, assignee, tasks, since }) => (
              <TableRow key={`${workflow} ${nodeName} ${assignee.id}`}>
                <TableCell>
                  {nodeName} {namesWorkflow && <span className="text-muted-foreground">· {workflowName}</span>}
                </TableCell>
                <TableCell label="With" className="max-w-40">
                  {assignee.name}
                </TableCell>
                <TableCell label="Tasks" className="text-right">
                  {formatCount(tasks)}
                </TableCell>
                <TableCell label="Oldest was due" className="text-right">
                  <Time value={since} />
                </TableCell>
              </TableRow>
            ))}
          </TableBody>
        </Table>
      )}
      {unlisted > 0 && <p className="border-t px-4 py-2 text-muted-foreground">And {formatCount(unlisted)} more.</p>}
    </Card>
  )
}
