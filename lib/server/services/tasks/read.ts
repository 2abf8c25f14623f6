import type { ShownForm } from '../../../engine'
import type { Remark } from '../../../nodes/kind'
import type { JsonObject } from '../../../value'
import type { Actor } from '../../auth/actor'
import { fromColumn } from '../../db/text'
import { ValueStore } from '../../db/value-store'
import { runtime } from '../../runtime/current'
import { requestsVisibleTo } from '../access/visibility'
import { conflict, notFound, type ServiceError } from '../errors'
import { parseId } from '../input'
import { type Sight, sightOf } from '../requests/sight'
import { type InboxRow, type TaskDetail, type TaskRow, toInboxTask, withRequest } from './views'

export async function findVisibleTask(actor: Actor, id: string): Promise<InboxRow> {
  const where = { id: parseId(id), request: await requestsVisibleTo(actor) }
  const task = await runtime().db.task.findFirst({ where, include: withRequest })
  if (!task) throw notFound('task')
  return task
}

export function sightOfTask(actor: Actor, { request }: InboxRow): Promise<Sight> {
  return sightOf(actor, { ...request, workflow: request.workflowKey, version: request.versionNumber })
}

export async function getTask(actor: Actor, id: string): Promise<TaskDetail> {
  const task = await findVisibleTask(actor, id)
  const sight = await sightOfTask(actor, task)
  const seesForms = sight.seesStepData || task.assigneeId === actor.id
  const [forms, values] = seesForms
    ? await new ValueStore(task.requestId).read(runtime().db, [task.forms, task.values])
    : []
  return {
    ...toInboxTask(task, actor, sight),
    forms: (forms ?? []) as unknown as ShownForm[],
    values: (values ?? null) as JsonObject | null,
    sentBack: sight.seesValues ? fromColumn<Remark>(task.sentBack) : null,
  }
}

export function whyClosed({ status, reason, assigneeId, assignee }: TaskRow, actor: Actor): ServiceError | undefined {
  const who = assigneeId === actor.id ? 'You have' : `${assignee.name} has`
  if (status === 'answered') return conflict('task_closed', `${who} already answered this task.`)
  return status === 'dropped' ? conflict('task_closed', `This task is closed. ${reason}.`) : undefined
}
