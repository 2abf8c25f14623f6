// The flat lists of a Progress, gathered by step and nested as the steps ran.
import type { EarlierVisits, NoteView, Progress, StepView } from '@/lib/server/services/requests/views'
import type { TaskView } from '@/lib/server/services/tasks/views'

/** The top level, one iteration of a loop, or the inside of a sync block or sub-workflow. */
export interface Scope {
  entries: Entry[]
  earlier: EarlierVisits[]
}

export interface Entry {
  step: StepView
  tasks: TaskView[]
  notes: NoteView[]
  parent: Entry | null
  /** The sub-workflow step whose workflow this step belongs to. Null in the request's own. */
  call: Entry | null
  inside: Scope
}

export interface Tree {
  top: Scope
  byId: Map<string | null, Entry>
}

export function toTree({ steps, earlier, tasks, notes }: Progress): Tree {
  const top: Scope = { entries: [], earlier: [] }
  const byId: Tree['byId'] = new Map()
  const scopeUnder = (parent: string | null): Scope => byId.get(parent)?.inside ?? top

  for (const step of steps) {
    const parent = byId.get(step.parent) ?? null
    const call = parent && (isCall(parent.step) ? parent : parent.call)
    const entry: Entry = { step, tasks: [], notes: [], parent, call, inside: { entries: [], earlier: [] } }
    byId.set(step.id, entry)
    scopeUnder(step.parent).entries.push(entry)
  }
  for (const visits of earlier) scopeUnder(visits.parent).earlier.push(visits)
  for (const task of tasks) byId.get(task.step)?.tasks.push(task)
  for (const note of notes) byId.get(note.step)?.notes.push(note)
  return { top, byId }
}

export function isOpen({ status }: StepView): boolean {
  return status === 'running' || status === 'waiting' || status === 'blocked'
}

export function isCall({ kind }: StepView): boolean {
  return kind === 'subworkflow'
}

/** The entry and those that it runs under, innermost first. */
export function lineageOf(entry: Entry | null | undefined): Entry[] {
  return entry ? [entry, ...lineageOf(entry.parent)] : []
}

/** Which try of its sync block or sub-workflow a step belongs to, from 1. A loop that is retried only goes on. */
export function tryOf({ step, parent }: Entry): number {
  if (!parent || parent.step.iterations) return 1
  return 1 + parent.notes.filter(({ kind, at }) => kind === 'retried' && at <= step.startedAt).length
}
