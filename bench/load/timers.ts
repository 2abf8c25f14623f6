// 10,000 Delays end at one instant, and each is followed by a call. Does each arrive once, and are others served meanwhile?
import { setTimeout as sleep } from 'node:timers/promises'
import { outsideService } from '../../e2e/support/outside-service'
import { action, delay, draw } from '../../lib/workflow/testing/draw'
import { keepCalling, requireStarted } from '../support/callers'
import { figure, judged, printColumns } from '../support/report'
import { startThroughline } from '../support/servers'
import { median } from '../support/statistics'
import { numberTrigger, workloadsWith } from '../support/workloads'

const TIMERS = 10_000
/** For starting them all. */
const LEAD_MS = 25_000
const PATIENCE_MS = 300_000

async function measure(side, other) {
  const dueAt = Date.now() + LEAD_MS
  const arrivals = []
  const service = await outsideService(({ body }) => ({ json: arrivals.push({ n: body, at: Date.now() }) }))
  const wait = delay({ until: `'${new Date(dueAt).toISOString()}'` })
  const call = action({ url: service.url, method: 'POST', body: 'input.n' })
  const file = draw({ start: numberTrigger, wait, call }, ['start -> wait -> call'])
  await side.studio.admin.publish(file)
  await keepCalling(16, async (n) => requireStarted(await side.start(file.key, n, 0)), { runs: TIMERS })
  if (Date.now() >= dueAt) throw new Error('The timers came due before all were set')

  await sleep(dueAt - Date.now())
  const isOver = () => arrivals.length >= TIMERS || Date.now() > dueAt + PATIENCE_MS
  const { times } = await keepCalling(1, (n) => side.run(other, n), { isOver })
  // Time for a second firing to show.
  await sleep(3000)
  const completed = await side.studio.askDatabase(
    `SELECT count(*) FROM "Request" WHERE "workflowKey" = '${file.key}' AND "status" = 'completed'`,
  )
  const counts = [arrivals.length, new Set(arrivals.map(({ n }) => n)).size, completed]
  return {
    'Calls; different ones; requests completed': judged(
      counts.map((count) => figure(count)).join('; '),
      counts.every((count) => count === TIMERS),
    ),
    'The first call came after': judged(`${figure(arrivals[0].at - dueAt)} ms`, arrivals[0].at >= dueAt),
    'The last after': `${figure((arrivals.at(-1).at - dueAt) / 1000, 1)} s`,
    [`${other.name} meanwhile: median (longest)`]: `${figure(median(times))} ms (${figure(Math.max(...times))} ms)`,
  }
}

export async function timers({ start, cluster, adder }) {
  const [other] = workloadsWith(adder.url)
  const columns = {}
  for (const database of [undefined, cluster]) {
    const side = await start(startThroughline(database, [other.file]))
    columns[side.name] = await measure(side, other)
  }
  printColumns(`${figure(TIMERS)} timers at once`, columns)
}
