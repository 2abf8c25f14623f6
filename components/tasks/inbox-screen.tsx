'use client'

import { Check, Inbox, MousePointerClick, SearchX } from 'lucide-react'
import Link from 'next/link'
import { type ReactNode, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Card } from '@/components/ui/card'
import { Checkbox } from '@/components/ui/checkbox'
import { cn } from '@/components/ui/cn'
import { EmptyState } from '@/components/ui/empty-state'
import { Page, PageHeader } from '@/components/ui/page'
import { PagedList } from '@/components/ui/paged-list'
import { Rows } from '@/components/ui/rows'
import { useUrlParams } from '@/components/ui/use-url-params'
import { limits } from '@/lib/limits'
import { useInbox } from '@/lib/queries/lists'
import type { ListedTask } from '@/lib/server/services/tasks/list'
import { AwayButton, AwayNotice } from './away'
import { DecideDialog, type Deciding } from './decide-dialog'
import { InboxFilterBar, type InboxFilters, NO_FILTERS, useInboxFilters } from './inbox-filters'
import { ShortcutsDialog } from './shortcuts-dialog'
import { TaskPanel } from './task-panel'
import { TaskRow } from './task-row'
import { focusTask, useInboxKeys } from './use-inbox-keys'
import { isSelectable, type Selection, useSelection } from './use-selection'

export function InboxScreen(): ReactNode {
  const [filters, setFilters] = useInboxFilters()
  // The task itself and not its place, so that a list which changes never puts another one under the pointer.
  const [{ task: chosen }, setParams] = useUrlParams(['task'])
  const list = useInbox({ ...filters, sort: filters.sort || 'due' })
  const tasks = list.data ?? []
  const selection = useSelection(tasks)
  const [deciding, setDeciding] = useState<Deciding>()
  const [showsKeys, setShowsKeys] = useState(false)
  const isSplit = chosen !== '' || tasks.length > 0
  const approveSelection = (): void => setDeciding({ decision: 'approve', tasks: selection.tasks })
  const selectable = (id: string | undefined): ListedTask | undefined =>
    tasks.find((task) => task.id === id && isSelectable(task))

  function close(id: string, focusOn = id): void {
    // An answer may come back after another task has been opened.
    if (new URLSearchParams(location.search).get('task') !== id) return
    setParams({ task: '' })
    focusTask(focusOn)
  }

  function decideByKey(decision: Deciding['decision'], id: string | undefined): void {
    const task = selectable(id)
    // The open task may hold a comment and edits, so its own button is the one to confirm with.
    if (id === chosen) document.querySelector<HTMLElement>(`[data-decision=${decision}]`)?.focus()
    else if (task) setDeciding({ decision, tasks: [task] })
  }

  useInboxKeys(chosen || undefined, {
    x(id) {
      const task = selectable(id)
      if (task) selection.toggle(task)
    },
    a: (id) => (selection.tasks.length > 0 ? approveSelection() : decideByKey('approve', id)),
    r: (id) => decideByKey('reject', id),
    '?': () => setShowsKeys(true),
    Escape: () => (chosen ? close(chosen) : selection.set([])),
  })
  const place = tasks.findIndex(({ id }) => id === chosen)
  const neighbour = tasks[place + 1] ?? tasks[place - 1]

  return (
    <Page width="wide">
      <div className={cn('grid grid-cols-1 gap-4', chosen && 'max-lg:sr-only max-lg:*:not-first:hidden')}>
        <PageHeader
          title="Inbox"
          description={<span className="max-sm:hidden">The tasks that wait for your answer.</span>}
          className="[&>div>div:first-child]:basis-0"
          actions={
            <div className={cn('flex gap-2', chosen && 'max-lg:hidden')}>
              <ShortcutsDialog open={showsKeys} onOpenChange={setShowsKeys} />
              <AwayButton />
            </div>
          }
        />
        <AwayNotice />
        <InboxFilterBar filters={filters} onChange={setFilters} />
      </div>
      <div
        className={cn(
          '-mt-1 grid grid-cols-1 items-start gap-4',
          isSplit && 'lg:grid-cols-[minmax(0,2fr)_minmax(0,3fr)]',
        )}
      >
        <Card className={cn(chosen && 'max-lg:hidden')}>
          <SelectionBar tasks={tasks} selection={selection} onApprove={approveSelection} />
          <PagedList list={list} empty={<NoTasks filters={filters} onClear={() => setFilters(NO_FILTERS)} />}>
            {(items) => (
              <Rows aria-label="Tasks" className="not-first:rounded-t-none">
                {items.map((task) => (
                  <TaskRow
                    key={task.id}
                    task={task}
                    isChosen={task.id === chosen}
                    isSelected={selection.has(task)}
                    onChoose={() => setParams({ task: task.id })}
                    onToggle={() => selection.toggle(task)}
                  />
                ))}
              </Rows>
            )}
          </PagedList>
        </Card>
        {chosen && (
          <TaskPanel
            key={chosen}
            id={chosen}
            onBack={() => close(chosen)}
            onAnswered={() => close(chosen, neighbour?.id)}
            className="lg:sticky lg:top-8 lg:max-h-[calc(100dvh-9.5rem)] lg:overflow-y-auto"
          />
        )}
        {isSplit && !chosen && (
          <EmptyState
            icon={MousePointerClick}
            title="Choose a task"
            description="Or move through the list with j and k. Press ? for all keys."
            className="sticky top-8 rounded-lg border border-dashed max-lg:hidden"
          />
        )}
      </div>
      {deciding && (
        <DecideDialog deciding={deciding} onDecided={() => selection.set([])} onClose={() => setDeciding(undefined)} />
      )}
    </Page>
  )
}

interface SelectionBarProps {
  tasks: ListedTask[]
  selection: Selection
  onApprove: () => void
}

function SelectionBar({ tasks, selection, onApprove }: SelectionBarProps): ReactNode {
  const selectable = tasks.filter(isSelectable)
  const count = selection.tasks.length
  if (selectable.length === 0) return null
  const hasAll = count === Math.min(selectable.length, limits.tasksPerBulkCall)
  return (
    <div className="sticky top-12 z-20 flex h-11 items-center gap-3 rounded-t-[inherit] border-b bg-surface pr-2 pl-4 md:top-0">
      <Checkbox
        aria-label="Select all approvals"
        checked={hasAll || (count > 0 && 'indeterminate')}
        onCheckedChange={() => selection.set(hasAll ? [] : selectable)}
        className="after:-inset-3"
      />
      <span aria-live="polite" className={cn('mr-auto', count > 0 ? 'font-medium' : 'text-muted-foreground')}>
        {count > 0 ? `${count} selected` : 'Select to approve several'}
      </span>
      {count > 0 && (
        <Button variant="primary" size="sm" onClick={onApprove}>
          <Check />
          Approve {count}…
        </Button>
      )}
    </div>
  )
}

function NoTasks({ filters, onClear }: { filters: InboxFilters; onClear: () => void }): ReactNode {
  if (filters.q || filters.workflow || filters.kind || filters.due) {
    return (
      <EmptyState
        icon={SearchX}
        title="No tasks match"
        description="Search reads numbers and the names of workflows, steps and requesters, and not what was submitted."
        action={<Button onClick={onClear}>Clear filters</Button>}
      />
    )
  }
  if (filters.status) {
    return <EmptyState icon={Inbox} title="Nothing is done yet" description="Tasks that you have answered stay here." />
  }
  return (
    <EmptyState
      icon={Inbox}
      title="Nothing is waiting for you"
      description="When a request needs your answer, it appears here."
      action={
        <Button asChild>
          <Link href="/start">Start a request</Link>
        </Button>
      }
    />
  )
}
