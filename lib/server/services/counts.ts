import type { Actor } from '../auth/actor'
import { runtime } from '../runtime/current'
import { workflowsWith } from './access/held'

/** What is waiting for the actor, as the navigation shows it. */
export interface Counts {
  inbox: number
  blocked: number
  /** Times that loop protection stopped something, which nobody has dismissed. */
  alerts: number
}

export async function getCounts(actor: Actor): Promise<Counts> {
  const { db } = runtime()
  const inbox = await db.task.count({ where: { assigneeId: actor.id, status: 'open' } })
  const operated = await workflowsWith(actor, 'operate')
  if (operated?.length === 0) return { inbox, blocked: 0, alerts: 0 }
  const request = operated && { workflowKey: { in: operated } }
  return {
    inbox,
    blocked: await db.step.count({ where: { status: 'blocked', request } }),
    alerts: await db.alert.count({ where: { request } }),
  }
}
