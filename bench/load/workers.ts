// One worker against two, on calls that take 100 ms. The web process leaves all work to them.
import { keepCalling } from '../support/callers'
import { figure, judged, printTable } from '../support/report'
import { inRounds, ratioOf } from '../support/rounds'
import { startThroughline } from '../support/servers'
import { median } from '../support/statistics'
import { callChain } from '../support/workloads'

const CAPS = [4, 16]
const CALLERS_PER_PLACE = 4
const ROUNDS = 3
const ROUND = { ms: 10_000 }
const LEAST_RATIO = 1.8

export async function workers({ start, cluster, adder }) {
  const workload = { name: 'slow', file: callChain('slow', 1, `${adder.url}/100`), answerTo: (n) => n + 1 }
  const rows = []
  for (const cap of CAPS) {
    const sides = []
    for (const count of [1, 2]) {
      const side = await start(startThroughline(cluster, [workload.file], { THROUGHLINE_CONCURRENCY: '0' }))
      for (let added = 0; added < count; added++)
        await side.studio.addProcess('worker', { THROUGHLINE_CONCURRENCY: String(cap) })
      sides.push(side)
    }
    const call = async (side) =>
      (await keepCalling(CALLERS_PER_PLACE * cap, (n) => side.run(workload, n), ROUND)).perSecond
    await inRounds(1, sides, call)
    const [one, two] = (await inRounds(ROUNDS, sides, call)).values()
    const { text, value } = ratioOf(two, one)
    rows.push([cap, figure(median(one)), figure(median(two)), judged(text, value >= LEAST_RATIO)])
    for (const side of sides) await side.remove()
  }
  printTable(['Calls at once in a worker', 'One worker, runs/s', 'Two', `Ratio (at least ${LEAST_RATIO})`], rows)
}
