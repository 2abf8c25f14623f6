import { stepId } from '../../../engine'
import type { Field } from '../../../nodes/fields'
import type { Decision, Person } from '../../../nodes/kind'
import { type Actor, toPerson } from '../../auth/actor'
import { fromColumn } from '../../db/text'
import type { Prisma } from '../../db/types'
import { canSeeStepData } from '../rights'

export interface TaskView {
  id: string
  request: string
  step: string
  node: string
  title: string
  assignee: Person
  isMine: boolean
  /** `checking`: a sync block is running on its answer. `dropped`: closed without an answer, for `reason`. */
  status: 'open' | 'checking' | 'answered' | 'dropped'
  /** The form of an Input, which is answered with values. Null for an Approval. */
  fields: Field[] | null
  /** The answers on offer. */
  decisions: Decision[]
  decision: Decision | null
  comment: string | null
  reason: string | null
  createdAt: string
  dueAt: string | null
  closedAt: string | null
}

export interface InboxTask extends TaskView {
  requestNumber: number
  workflowName: string
  requester: Person
}

export const withAssignee = { assignee: { select: { id: true, email: true, name: true } } } as const

export type TaskRow = Prisma.TaskGetPayload<{ include: typeof withAssignee }>

export function toTaskView(task: TaskRow, viewer: Actor): TaskView {
  const isMine = task.assigneeId === viewer.id
  return {
    id: task.id,
    request: task.requestId,
    step: stepId(task.requestId, task.step),
    node: task.node,
    // A title may quote the data of steps.
    title: isMine || canSeeStepData(viewer) ? fromColumn<string>(task.title) : task.nodeName,
    assignee: toPerson(task.assignee),
    isMine,
    status: task.status as TaskView['status'],
    fields: fromColumn<Field[]>(task.fields),
    decisions: fromColumn<Decision[]>(task.decisions),
    decision: task.decision as Decision | null,
    comment: fromColumn<string>(task.comment),
    reason: task.reason,
    createdAt: task.createdAt.toISOString(),
    dueAt: task.dueAt?.toISOString() ?? null,
    closedAt: task.closedAt?.toISOString() ?? null,
  }
}
