import { z } from 'zod'
import type { ShownForm } from '../../../../engine'
import { jsonObject } from '../../../../workflow/file'
import type { Counts } from '../../../services/counts'
import type { Approvals } from '../../../services/tasks/approve-many'
import type { ListedTask } from '../../../services/tasks/list'
import type { TaskDetail, TaskView } from '../../../services/tasks/views'
import { anyJson, count, field, fields, flag, person, refusal, text, texts, time, view } from './common'

const decision = z.enum(['approve', 'reject', 'send_back', 'submit'])

export const task = view<TaskView>('Task')(
  z.object({
    id: text,
    request: text,
    step: text,
    node: text,
    title: text,
    assignee: person,
    onBehalfOf: person.nullable().describe('Whose task it was at first.'),
    passage: z.enum(['absent', 'escalated', 'reassigned', 'deactivated']).nullable().describe('Why it was passed on.'),
    isMine: flag,
    canReassign: flag,
    revision: count.describe('Counts the changes to the values that it shows.'),
    status: z.enum(['open', 'checking', 'orphaned', 'answered', 'dropped']),
    fields: fields.nullable().describe('The form of an Input. Null for an Approval.'),
    decisions: z.array(decision).describe('The answers on offer.'),
    decision: decision.nullable(),
    comment: text.nullable(),
    reason: text.nullable().describe('Why it was closed without an answer.'),
    createdAt: time,
    dueAt: time.nullable(),
    remindedAt: time.nullable(),
    closedAt: time.nullable(),
  }),
)

const inboxTask = task.extend({ requestNumber: count, workflowName: text, requester: person })

export const listedTask = view<ListedTask>('ListedTask')(
  inboxTask.extend({ highlights: z.array(z.object({ field, value: anyJson })).describe('A few of its values.') }),
)

export const shownForm = view<ShownForm>('ShownForm')(
  z.object({ node: text, name: text, isTrigger: flag, fields, values: jsonObject, editable: texts }),
)

export const taskDetail = view<TaskDetail>('TaskDetail')(
  inboxTask.extend({
    forms: z.array(shownForm).describe('Earlier forms, without their hidden fields.'),
    values: jsonObject.nullable().describe('What its own form holds.'),
    sentBack: z.object({ by: person, comment: text.nullable() }).nullable().describe('Who sent it back, and why.'),
  }),
)

export const approvals = view<Approvals>('Approvals')(
  z.object({
    results: z.array(z.object({ id: text, error: refusal.nullable().describe('Null if it was approved.') })),
  }),
)

export const counts = view<Counts>('Counts')(z.object({ inbox: count, blocked: count, alerts: count }))
