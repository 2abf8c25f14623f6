// Starts arrive at ten times the rate that the server carries, whatever it answers. Is each either refused or finished?
import { setTimeout as sleep } from 'node:timers/promises'
import { keepCalling, requireAnswer } from '../support/callers'
import { figure, judged, printColumns } from '../support/report'
import { startThroughline } from '../support/servers'
import { percentile } from '../support/statistics'
import { peakMemoryOf } from '../support/usage'
import { workloadsWith } from '../support/workloads'

const TIMES = 10
const FLOOD_MS = 20_000
const CALLERS = 16
/** With this many unanswered, the sender holds back, and the rate that it reaches is reported. */
const MOST_CONNECTIONS = 3000

async function flood(side, { name }, perSecond) {
  const accepted = []
  const tally = { 429: 0, 503: 0, other: 0 }
  const times = []
  async function send(n) {
    const sentAt = performance.now()
    const { status, headers, body } = await side.start(name, n, 0).catch(() => ({}))
    times.push(performance.now() - sentAt)
    if (status === 200) accepted.push({ id: body.id, n })
    else tally[status in tally && Number(headers['retry-after']) > 0 ? status : 'other']++
  }

  let sent = 0
  const startedAt = performance.now()
  for (let elapsed = 0; elapsed < FLOOD_MS; elapsed = performance.now() - startedAt) {
    while (sent < (perSecond * elapsed) / 1000 && sent - times.length < MOST_CONNECTIONS) void send(sent++)
    await sleep(1)
  }
  while (times.length < sent) await sleep(10)
  return { accepted, tally, times }
}

async function measure(side, workload) {
  const carry = () => keepCalling(CALLERS, (n) => side.run(workload, n), { ms: 5000 })
  await carry()
  const { perSecond } = await carry()
  const stored = () => side.studio.askDatabase('SELECT count(*) FROM "Request"')
  const storedBefore = await stored()
  const { accepted, tally, times } = await flood(side, workload, TIMES * perSecond)

  const unchecked = accepted.toReversed()
  const check = async () => {
    const { id, n } = unchecked.pop()
    requireAnswer(await side.read(id, 300), workload.answerTo(n))
  }
  await keepCalling(CALLERS, check, { runs: accepted.length })
  const added = (await stored()) - storedBefore
  return {
    'Carried, and then sent, a second': `${figure(perSecond)}; ${figure(times.length / (FLOOD_MS / 1000))}`,
    'Accepted, and then finished rightly': figure(accepted.length),
    Stored: judged(figure(added), added === accepted.length),
    '503; 429, each with Retry-After': judged(
      `${figure(tally[503])}; ${figure(tally[429])}`,
      tally[503] + tally[429] > 0,
    ),
    'Any other answer, or none': judged(figure(tally.other), tally.other === 0),
    'An answer: median (99th percentile)': `${figure(percentile(times, 0.5))} ms (${figure(percentile(times, 0.99))} ms)`,
    'Peak memory': `${figure(peakMemoryOf(side.server.child.pid))} MiB`,
  }
}

export async function overload({ start, cluster, adder }) {
  const columns = {}
  for (const workload of workloadsWith(adder.url).filter(({ name }) => name !== 'script3')) {
    for (const database of [undefined, cluster]) {
      const side = await start(startThroughline(database, [workload.file]))
      columns[`${workload.name}, ${side.name}`] = await measure(side, workload)
      await side.remove()
    }
  }
  printColumns(`${TIMES} times the load, for ${FLOOD_MS / 1000} s`, columns)
}
