import { limits } from '../../../limits'
import { ticksAfter } from '../../../nodes/schedule/ticks'
import type { Actor } from '../../auth/actor'
import { runtime } from '../../runtime/current'
import { findWorkflowToEdit } from '../workflows/find'
import { schedulesOf } from './schedules'
import type { ScheduleView } from './views'

/** Those of the live version. */
export async function listSchedules(actor: Actor, key: string): Promise<{ items: ScheduleView[]; next: null }> {
  await findWorkflowToEdit(actor, key)
  const { db, plans } = runtime()
  const items: ScheduleView[] = []
  for (const row of await db.schedule.findMany({ where: { workflowKey: key }, orderBy: { position: 'asc' } })) {
    const { cron, timeZone, version, position, tickAt, problem } = row
    const when = schedulesOf(await plans.get(key, version))[position]?.when ?? cron
    const ticks = tickAt ? ticksAfter(row, Number(tickAt) - 1, limits.schedules.runsShown) : []
    items.push({ when, cron, timeZone, version, problem, nextRuns: ticks.map((at) => new Date(at).toISOString()) })
  }
  return { items, next: null }
}
