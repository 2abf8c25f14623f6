import { useState } from 'react'
import { toast } from 'sonner'
import { limits } from '@/lib/limits'
import type { ListedTask } from '@/lib/server/services/tasks/list'

export interface Selection {
  /** As they were listed when they were selected, so that a later change of their values is not approved with them. */
  tasks: ListedTask[]
  has(task: ListedTask): boolean
  toggle(task: ListedTask): void
  set(tasks: ListedTask[]): void
}

export function isSelectable({ status, decisions }: ListedTask): boolean {
  return status === 'open' && decisions.includes('approve')
}

/** What is no longer listed does not count as selected. */
export function useSelection(listed: ListedTask[]): Selection {
  const [picked, setPicked] = useState(new Map<string, ListedTask>())
  const tasks = listed.filter(isSelectable).flatMap(({ id }) => picked.get(id) ?? [])

  function set(wanted: ListedTask[]): void {
    if (wanted.length > limits.tasksPerBulkCall) toast(`You can approve ${limits.tasksPerBulkCall} tasks at a time.`)
    setPicked(new Map(wanted.slice(0, limits.tasksPerBulkCall).map((task) => [task.id, task])))
  }

  const has = ({ id }: ListedTask): boolean => picked.has(id)
  const toggle = (task: ListedTask): void =>
    set(has(task) ? tasks.filter(({ id }) => id !== task.id) : [...tasks, task])
  return { tasks, has, toggle, set }
}
