import type { Source } from '../../../nodes/built-in'
import { runtime } from '../../runtime/current'
import type { WorkflowSummary } from '../workflows/views'

type Starts = Pick<WorkflowSummary, 'startsBy' | 'hasFailingSchedule'>

/** What starts these workflows besides people, to be asked for by key. */
export async function findStarts(keys: string[]): Promise<(key: string) => Starts> {
  const { db } = runtime()
  const where = { workflowKey: { in: keys } }
  const turnedOn = { where: { ...where, isOn: true }, select: { workflowKey: true } }
  const schedules = await db.schedule.findMany({ where, select: { workflowKey: true, problem: true } })
  const rows: [Source, { workflowKey: string }[]][] = [
    ['webhook', await db.webhook.findMany(turnedOn)],
    ['schedule', schedules],
    ['public_form', await db.publicForm.findMany(turnedOn)],
  ]
  return (key) => ({
    startsBy: rows
      .filter(([, found]) => found.some(({ workflowKey }) => workflowKey === key))
      .map(([source]) => source),
    hasFailingSchedule: schedules.some(({ workflowKey, problem }) => workflowKey === key && problem !== null),
  })
}
