// Ten minutes of all four workloads in turn, on both databases at once. Does the memory stay where it is?
import { keepCalling } from '../support/callers'
import { figure, judged, printTable } from '../support/report'
import { startThroughline } from '../support/servers'
import { median } from '../support/statistics'
import { MOST_MEMORY, memoryOf, peakMemoryOf } from '../support/usage'
import { workloadsWith } from '../support/workloads'

const PARTS = 5
const PART_MINUTES = 2
const CALLERS = 16
/** Of the last part against the second. The first has the warm-up in it. */
const MOST_GROWTH = 1.05

async function soakOne(side, workloads) {
  const { pid } = side.server.child
  const run = (n) => side.run(workloads[n % workloads.length], n)
  const parts = []
  for (let part = 0; part < PARTS; part++) {
    const samples = []
    const sampling = setInterval(() => samples.push(memoryOf(pid)), 1000)
    const { perSecond } = await keepCalling(CALLERS, run, { ms: PART_MINUTES * 60_000 })
    clearInterval(sampling)
    parts.push({ memory: median(samples), perSecond })
  }
  const [growth, peak] = [parts.at(-1).memory / parts[1].memory, peakMemoryOf(pid)]
  return [
    side.name,
    ...parts.map(({ memory, perSecond }) => `${figure(memory)} (${figure(perSecond)})`),
    judged(figure(growth, 2), growth <= MOST_GROWTH),
    judged(figure(peak), peak <= MOST_MEMORY.underLoad),
  ]
}

export async function soak({ start, cluster, adder }) {
  const workloads = workloadsWith(adder.url)
  const files = workloads.map(({ file }) => file)
  const sides = [await start(startThroughline(undefined, files)), await start(startThroughline(cluster, files))]
  const minutes = Array.from({ length: PARTS }, (_, part) => `To minute ${(part + 1) * PART_MINUTES}`)
  printTable(
    ['Median MiB (runs/s)', ...minutes, 'Last to second', 'Peak'],
    await Promise.all(sides.map((side) => soakOne(side, workloads))),
  )
}
