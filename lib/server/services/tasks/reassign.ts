import { z } from 'zod'
import { type Actor, toPerson } from '../../auth/actor'
import { runtime } from '../../runtime/current'
import { handOnIfAway } from '../../runtime/hand-overs'
import { forbidden } from '../errors'
import { parseInput, remark } from '../input'
import { instruct } from '../requests/instruct'
import { isAdmin } from '../rights'
import { emailAddress, findActiveUser } from '../users/find'
import { findVisibleTask, whyClosed } from './read'
import { type TaskView, toTaskView } from './views'

export const reassigning = z.strictObject({ to: emailAddress, reason: remark })

/** Closes the task, and opens one for the other person. Gives the closed one. */
export async function reassignTask(actor: Actor, id: string, input: unknown): Promise<TaskView> {
  const task = await findVisibleTask(actor, id)
  const isByAdmin = isAdmin(actor)
  if (!isByAdmin && task.assigneeId !== actor.id)
    throw forbidden(`Only ${task.assignee.name} or an admin can reassign this task.`)
  if (!isByAdmin && !task.allowReassign) throw forbidden('Only an admin can reassign this task.')
  const closed = whyClosed(task, actor)
  if (closed) throw closed

  const { to: email, reason } = parseInput(reassigning, input)
  const { db } = runtime()
  const recipient = await findActiveUser(db, email, 'to')
  const to = toPerson(recipient)
  await instruct(task.requestId, { type: 'reassign', step: task.step, task: id, to, by: toPerson(actor), reason })
  await handOnIfAway(db, recipient)
  return toTaskView(await findVisibleTask(actor, id), actor)
}
