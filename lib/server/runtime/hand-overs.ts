// Passes on the open tasks of those who have gone out of the office or been deactivated.
import type { Person } from '../../nodes/kind'
import { toPerson } from '../auth/actor'
import type { Db, User } from '../db/types'
import { findManager, findSubstitute, isAway } from './directory'
import type { Dispatcher } from './dispatcher'

/** A task may be opened for someone just as they leave, so each is looked at again this much later. */
const SETTLING_MS = 5000

/** It is called when a user is changed, and in every sweep, so a crash in between loses nothing. */
export async function handOverTasks(dispatcher: Dispatcher): Promise<void> {
  const { db } = dispatcher.backend
  const now = Date.now()
  for (const user of await db.user.findMany({ where: { handOverAt: { lte: new Date(now) } } })) {
    const to = await successorOf(db, user)
    const because = user.banned ? 'deactivated' : 'absent'
    const where = { assigneeId: user.id, status: { in: ['open', 'checking'] } }
    const tasks =
      user.banned || to ? await db.task.findMany({ where, select: { id: true, requestId: true, step: true } }) : []
    for (const { id, requestId, step } of tasks) {
      await dispatcher.dispatch(requestId, { type: 'hand_over', step, task: id, to, because })
    }

    const isDone = !user.banned || (await db.task.count({ where })) === 0
    const hasSettled = now - (user.handOverAt?.getTime() ?? 0) > SETTLING_MS
    if (isDone && hasSettled)
      await db.user.updateMany({ where: { id: user.id, handOverAt: user.handOverAt }, data: { handOverAt: null } })
  }
}

async function successorOf(db: Db, user: User): Promise<Person | null> {
  if (!user.banned) return (await findSubstitute(db, user)) ?? null
  const manager = await findManager(db, user)
  if (manager) await handOnIfAway(db, manager)
  return manager && toPerson(manager)
}

/** For someone who is being given a task. If they are out of the office, the next look passes it on again. */
export async function handOnIfAway(db: Db, user: User): Promise<void> {
  if (isAway(user)) await db.user.update({ where: { id: user.id }, data: { handOverAt: new Date() } })
}
