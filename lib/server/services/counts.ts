import type { Actor } from '../auth/actor'
import { runtime } from '../runtime/current'
import { isAdmin } from './rights'

/** What is waiting for the actor, as the navigation shows it. */
export interface Counts {
  inbox: number
  blocked: number
  /** Times that loop protection stopped something, which no admin has dismissed. */
  alerts: number
}

export async function getCounts(actor: Actor): Promise<Counts> {
  const { db } = runtime()
  return {
    inbox: await db.task.count({ where: { assigneeId: actor.id, status: 'open' } }),
    blocked: isAdmin(actor) ? await db.step.count({ where: { status: 'blocked' } }) : 0,
    alerts: isAdmin(actor) ? await db.alert.count() : 0,
  }
}
