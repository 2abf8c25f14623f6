// The flat lists of a Progress, gathered by step.
import type { NoteView, Progress, StepView } from '@/lib/server/services/requests/views'
import type { TaskView } from '@/lib/server/services/tasks/views'
import type { Outline, OutlineNode } from '@/lib/workflow/outline'

export interface Entry {
  step: StepView
  node: OutlineNode
  tasks: TaskView[]
  notes: NoteView[]
}

export function toEntries({ steps, tasks, notes }: Progress, outline: Outline): Entry[] {
  const nodes = new Map(outline.nodes.map((node) => [node.id, node]))
  const entries = new Map<string | null, Entry>()
  for (const step of steps) {
    const node = nodes.get(step.node) ?? { id: step.node, name: step.node, kind: '', ports: [] }
    entries.set(step.id, { step, node, tasks: [], notes: [] })
  }
  for (const task of tasks) entries.get(task.step)?.tasks.push(task)
  for (const note of notes) entries.get(note.step)?.notes.push(note)
  return [...entries.values()]
}

export function isOpen({ status }: StepView): boolean {
  return status === 'running' || status === 'waiting' || status === 'blocked'
}

export function nodeName(outline: Outline, id: string): string {
  return outline.nodes.find((node) => node.id === id)?.name ?? id
}
