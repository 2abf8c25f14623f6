// What do 100,000 waiting requests cost? An installation that has them runs beside one that has a few.
import { setTimeout as sleep } from 'node:timers/promises'
import { approval, callback, delay, draw } from '../../lib/workflow/testing/draw'
import { keepCalling, requireStarted } from '../support/callers'
import { figure, judged, printColumns } from '../support/report'
import { inRounds, ratioOf } from '../support/rounds'
import { startThroughline } from '../support/servers'
import { cpuMsOf, memoryOf, REST_MS } from '../support/usage'
import { numberTrigger, workloadsWith } from '../support/workloads'

const SIZES = [100_000, 300]
const CALLERS = 16
const ROUNDS = 7
const ROUND = { ms: 2000 }
const IDLE_MS = 30_000
const MOST_SLOWDOWN = 1.2

async function fill(side, count) {
  const approver = await side.studio.addUser()
  const waits = { delay: delay({ duration: 'P30D' }), callback: callback(), approval: approval([approver.email]) }
  const keys = Object.keys(waits)
  for (const key of keys)
    await side.studio.admin.publish(draw({ start: numberTrigger, wait: waits[key] }, ['start -> wait'], { key }))
  const startOne = async (n) => requireStarted(await side.start(keys[n % keys.length], n, 0))
  await keepCalling(CALLERS, startOne, { runs: count })
  const found = await side.studio.askDatabase(`SELECT count(*) FROM "Step" WHERE "status" = 'waiting'`)
  if (found !== count) throw new Error(`${found} requests wait, not ${count}`)
}

async function measure(sides, workloads) {
  for (const [index, side] of sides.entries()) await fill(side, SIZES[index])
  const cells = {}
  for (const workload of workloads) {
    const call = async (side) => (await keepCalling(CALLERS, (n) => side.run(workload, n), ROUND)).perSecond
    await inRounds(2, sides, call)
    const [many, few] = (await inRounds(ROUNDS, sides, call)).values()
    const { text, value } = ratioOf(few, many)
    cells[`Time for ${workload.name}, as a ratio (under ${MOST_SLOWDOWN})`] = judged(text, value < MOST_SLOWDOWN)
  }

  const pids = sides.map(({ server }) => server.child.pid)
  await sleep(REST_MS)
  const before = pids.map(cpuMsOf)
  await sleep(IDLE_MS)
  const shares = pids.map((pid, index) => `${figure((100 * (cpuMsOf(pid) - before[index])) / IDLE_MS, 2)}%`)
  return {
    'Idle CPU, of one core': shares.join(' against '),
    'Idle memory, in MiB': pids.map((pid) => figure(memoryOf(pid))).join(' against '),
    ...cells,
  }
}

export async function waiting({ start, cluster, adder }) {
  const workloads = workloadsWith(adder.url).filter(({ name }) => name === 'chain10' || name === 'http3')
  const files = workloads.map(({ file }) => file)
  const columns = {}
  for (const database of [undefined, cluster]) {
    const sides = [await start(startThroughline(database, files)), await start(startThroughline(database, files))]
    columns[sides[0].name] = await measure(sides, workloads)
  }
  printColumns(`${SIZES.map((size) => figure(size)).join(' against ')} waiting`, columns)
}
