// Keeps the rows of a workflow's schedules in step with its live version and its state.
import { trigger } from '../../../nodes/kinds/trigger'
import type { Schedule } from '../../../nodes/schedule/schema'
import { tickAfter } from '../../../nodes/schedule/ticks'
import { toCron } from '../../../nodes/schedule/when'
import { hashOf } from '../../../workflow/hash'
import type { Plan } from '../../../workflow/plan'
import type { Transaction } from '../../db/types'
import { runtime } from '../../runtime/current'

export function schedulesOf(plan: Plan): Schedule[] {
  return plan.nodesOf(trigger)[0]?.config.schedules ?? []
}

/** Needs the workflow's lock. A schedule whose times stay the same keeps its place, so no tick is lost or doubled. */
export async function adoptSchedules(transaction: Transaction, plan: Plan, isActive: boolean): Promise<void> {
  const { version } = plan
  const workflowKey = plan.file.key
  const ids: string[] = []
  const times: string[] = []
  for (const [position, { when, timeZone }] of schedulesOf(plan).entries()) {
    const timing = { cron: toCron(when), timeZone }
    const hash = hashOf(timing)
    const id = `${hash} ${times.filter((other) => other === hash).length}`
    times.push(hash)
    ids.push(id)
    const tickAt = isActive ? new Date(tickAfter(timing, Date.now())) : null
    await transaction.schedule.upsert({
      where: { workflowKey_id: { workflowKey, id } },
      create: { workflowKey, id, version, position, ...timing, tickAt, dueAt: tickAt },
      update: { version, position, problem: null },
    })
  }
  await transaction.schedule.deleteMany({ where: { workflowKey, id: { notIn: ids } } })
}

/** Needs the workflow's lock. Ticks that fall in a pause are not made up for. */
export async function switchSchedules(transaction: Transaction, workflowKey: string, isActive: boolean): Promise<void> {
  for (const schedule of await transaction.schedule.findMany({ where: { workflowKey } })) {
    const tickAt = isActive ? new Date(tickAfter(schedule, Date.now())) : null
    await transaction.schedule.updateMany({ where: { workflowKey, id: schedule.id }, data: { tickAt, dueAt: tickAt } })
  }
}

/** After the commit, so that every process looks again at when the next tick is. */
export function announceSchedules(workflowKey: string): void {
  const { scheduleAlarm, backend } = runtime()
  scheduleAlarm.ring()
  backend.tell({ rescheduled: workflowKey })
}
