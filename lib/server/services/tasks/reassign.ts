import { z } from 'zod'
import { type Actor, toPerson } from '../../auth/actor'
import { runtime } from '../../runtime/current'
import { findSubstitute } from '../../runtime/directory'
import { handOnIfAway } from '../../runtime/hand-overs'
import { lacking } from '../access/held'
import { forbidden } from '../errors'
import { parseInput, remark } from '../input'
import { intervene } from '../requests/intervene'
import { emailAddress, findActiveUser } from '../users/find'
import { findVisibleTask, sightOfTask, whyClosed } from './read'
import { type TaskView, toTaskView } from './views'

export const reassigning = z.strictObject({ to: emailAddress, reason: remark })

/** Closes the task, and opens one for the other person. Gives the closed one. */
export async function reassignTask(actor: Actor, id: string, input: unknown): Promise<TaskView> {
  const task = await findVisibleTask(actor, id)
  const sight = await sightOfTask(actor, task)
  const operates = sight.held.has('operate')
  if (!operates && task.assigneeId !== actor.id)
    throw forbidden(`Only ${task.assignee.name} or an operator can reassign this task.`)
  if (!operates && !task.allowReassign) throw forbidden('Only an operator can reassign this task.')
  const closed = whyClosed(task, actor)
  if (closed) throw closed

  const { to: email, reason } = parseInput(reassigning, input)
  const { db } = runtime()
  const recipient = await findActiveUser(db, email, 'to')
  const holder = (await findSubstitute(db, recipient)) ?? recipient
  // Its form would show them what they may not see.
  if ([recipient.id, holder.id].includes(actor.id) && task.assigneeId !== actor.id && !sight.held.has('data'))
    throw lacking('data', 'take a task over yourself')
  const request = { ...task.request, workflow: task.request.workflowKey }
  await intervene(actor, request, { type: 'reassign', step: task.step, task: id, to: toPerson(recipient), reason })
  await handOnIfAway(db, recipient)
  return toTaskView(await findVisibleTask(actor, id), actor, sight)
}
