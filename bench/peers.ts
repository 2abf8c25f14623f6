// Throughline on both databases, beside DBOS and the floor. docs/performance.md has the method.
import { setTimeout as sleep } from 'node:timers/promises'
import { startCluster } from '../scripts/steps/postgres.mjs'
import { keepCalling } from './support/callers'
import { figure, judged, printTable } from './support/report'
import { inRounds, ratioOf } from './support/rounds'
import { startAdder, startDbos, startFloor, startThroughline, withStarted } from './support/servers'
import { machine, median, percentile } from './support/statistics'
import { MOST_MEMORY, memoryOf, peakMemoryOf, REST_MS } from './support/usage'
import { workloadsWith } from './support/workloads'

const ROUNDS = Number(process.argv[2] ?? 5)
const CALLERS = 16
const WARM_UP = { ms: 5000 }
const ROUND = { ms: 3000 }
const ROUND_ALONE = { ms: 4000, runs: 200 }
const RESTARTS = 3

/** Against DBOS. */
const TARGETS = {
  chain10: { of: 'rates', holds: (ratio) => ratio >= 4, text: 'runs/s, at least 4' },
  script3: { of: 'rates', holds: (ratio) => ratio >= 1, text: 'runs/s, at least 1' },
  http3: { of: 'rates', holds: (ratio) => ratio >= 1, text: 'runs/s, at least 1' },
  loop200: { of: 'medians', holds: (ratio) => ratio <= 0.2, text: 'time for one caller, at most 0.2' },
}

async function measure(given, engines, floors) {
  const [ours] = engines
  await ours.run(given, 0)
  const commits = await ours.studio.askDatabase('SELECT "revision" FROM "Request" ORDER BY "number" DESC LIMIT 1')
  const workload = { ...given, commits }
  const call = (side, callers, length) => keepCalling(callers, (n) => side.run(workload, n), length)
  const sides = [...engines, ...floors]

  for (const side of sides) await call(side, CALLERS, WARM_UP)
  const bytesBefore = await Promise.all(sides.map((side) => side.storedBytes?.()))
  const together = await inRounds(ROUNDS, sides, (side) => call(side, CALLERS, ROUND))
  const alone = await inRounds(ROUNDS, sides, (side) => call(side, 1, ROUND_ALONE))

  const bySide = new Map()
  for (const [index, side] of sides.entries()) {
    const runs = [...together.get(side), ...alone.get(side)].reduce((sum, { times }) => sum + times.length, 0)
    bySide.set(side, {
      rates: together.get(side).map(({ perSecond }) => perSecond),
      medians: alone.get(side).map(({ times }) => median(times)),
      times: alone.get(side).flatMap(({ times }) => times),
      bytesPerStep: ((await side.storedBytes?.()) - bytesBefore[index]) / (runs * workload.steps),
    })
  }
  return { workload, bySide }
}

function printResults(results, engines, floors) {
  const [ours, dbos] = [engines.slice(0, -1), engines.at(-1)]
  const namesOf = (sides) => sides.map(({ name }) => name)
  const printBy = (heading, sides, cellOf, labelOf = ({ name }) => name) =>
    printTable(
      [heading, ...namesOf(sides)],
      results.map(({ workload, bySide }) => [labelOf(workload), ...sides.map((side) => cellOf(bySide.get(side)))]),
    )

  printTable(
    ['Against DBOS', 'Target', ...namesOf(ours)],
    results.map(({ workload: { name }, bySide }) => {
      const target = TARGETS[name]
      const ratios = ours.map((side) => ratioOf(bySide.get(side)[target.of], bySide.get(dbos)[target.of]))
      return [name, target.text, ...ratios.map(({ text, value }) => judged(text, target.holds(value)))]
    }),
  )
  printBy(
    `Runs/s, ${CALLERS} callers`,
    [...engines, ...floors],
    ({ rates }) => figure(median(rates)),
    ({ name, commits }) => `${name}, ${commits} ${commits === 1 ? 'commit' : 'commits'}`,
  )
  printBy(
    'One caller, in ms: median (99th percentile)',
    [...engines, ...floors],
    ({ times }) => `${figure(median(times), 1)} (${figure(percentile(times, 0.99), 1)})`,
  )
  printBy('Bytes stored for a step', engines, ({ bytesPerStep }) => figure(bytesPerStep))
}

async function memoryAtRest(engines) {
  await sleep(REST_MS)
  return engines.map(({ server }) => memoryOf(server.child.pid))
}

/** From being killed until it has given a right answer. */
async function restartMsOf(side, workload) {
  const killedAt = performance.now()
  await side.server.restart()
  await side.run(workload, 0)
  return performance.now() - killedAt
}

await withStarted(async (start) => {
  const cluster = await start(startCluster())
  const adder = await start(startAdder())
  const workloads = workloadsWith(adder.url)
  const files = workloads.map(({ file }) => file)
  const engines = [
    await start(startThroughline(undefined, files)),
    await start(startThroughline(cluster, files)),
    await start(startDbos(cluster, adder.url)),
  ]
  const floors = [await start(startFloor()), await start(startFloor(cluster))]
  console.log(`${machine}, ${await engines.at(-1).versions()}, ${ROUNDS} rounds`)

  const idle = await memoryAtRest(engines)
  const results = []
  for (const workload of workloads) results.push(await measure(workload, engines, floors))
  printResults(results, engines, floors)

  const peak = engines.map(({ server }) => peakMemoryOf(server.child.pid))
  const afterwards = await memoryAtRest(engines)
  const restarts = await inRounds(RESTARTS, engines, (side) => restartMsOf(side, workloads[0]))
  const within = (most) => (size, index) => judged(`${figure(size)} MiB`, !engines[index].studio || size <= most)
  printTable(
    ['The process', ...engines.map(({ name }) => name)],
    [
      [`Memory when idle (ours at most ${MOST_MEMORY.idle})`, ...idle.map(within(MOST_MEMORY.idle))],
      [`… at its peak (ours at most ${MOST_MEMORY.underLoad})`, ...peak.map(within(MOST_MEMORY.underLoad))],
      ['… idle again', ...afterwards.map(within(MOST_MEMORY.idle))],
      ['From a kill to the next answer', ...engines.map((side) => `${figure(median(restarts.get(side)))} ms`)],
    ],
  )
})
