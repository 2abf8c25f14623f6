// Mixed workflows under load while things break. docs/scaling.md says how to run the long form.
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, onTestFinished, test } from 'vitest'
import { randomFrom } from '../../lib/engine/testing/random'
import { startCluster } from '../../scripts/steps/postgres.mjs'
import { eventually } from '../support/api-client'
import { keepStarting, mixedWorkflows } from '../support/chaos-load'
import { Installation, onPostgres } from '../support/installation'

const FAULTS = Number(process.env.CHAOS_FAULTS ?? 6)
const SEED = Number(process.env.CHAOS_SEED ?? 1)
const LEASE_MS = 1000
const INPUTS = [1, 2, 3]
const CALLERS = 3

async function install() {
  // A cluster of its own, since this test crashes it.
  const cluster = onPostgres ? await startCluster() : undefined
  const studio = await Installation.launch({
    DATABASE_URL: cluster?.url ?? '',
    THROUGHLINE_LEASE_SECONDS: String(LEASE_MS / 1000),
    THROUGHLINE_CONCURRENCY: '4',
    // Faults come so fast here that one step can meet more than the usual five.
    THROUGHLINE_MAX_RECOVERIES: '100',
  })
  onTestFinished(() => studio.remove().then(cluster?.remove))
  const workers = cluster ? await Promise.all([1, 2].map(() => studio.addProcess('worker'))) : []
  return { studio, cluster, processes: [studio.server, ...workers] }
}

function faultsOf({ cluster, processes }, random) {
  const faults = {
    killed: () => random.pick(processes).restart('SIGKILL'),
    frozen: async () => {
      const victim = random.pick(processes)
      victim.freeze()
      await sleep(1.5 * LEASE_MS + random.below(LEASE_MS / 2))
      victim.thaw()
    },
  }
  return cluster ? { ...faults, 'database crashed': () => cluster.stop('immediate').then(cluster.start) } : faults
}

async function outcomesWithoutFaults(api, files) {
  const outcomes = new Map()
  for (const file of files) {
    await api.publish(file)
    const requests = await Promise.all(INPUTS.map((n) => api.start(file, { n, reference: `${file.key} ${n}` }, 50)))
    for (const { input, status, output } of requests) {
      expect(status).toBe('completed')
      outcomes.set(`${file.key} ${input.n}`, { status, output })
    }
  }
  return outcomes
}

test(`no request is lost and no payment repeated, through ${FAULTS} faults (seed ${SEED})`, {
  timeout: 120_000 + FAULTS * 15_000,
}, async () => {
  const installed = await install()
  const { studio, processes } = installed
  const { files, payments } = await mixedWorkflows(randomFrom(SEED + 1))
  const expected = await outcomesWithoutFaults(studio.admin, files)

  const random = randomFrom(SEED)
  const faults = Object.entries(faultsOf(installed, random))
  const tally = Object.fromEntries(faults.map(([name]) => [name, 0]))
  const stopStarting = keepStarting(studio.admin, files, INPUTS, randomFrom(SEED + 2), CALLERS)
  for (let count = 0; count < FAULTS; count++) {
    await sleep(400 + random.below(600))
    // Each kind comes once before any comes by chance, so that a short run has them all.
    const [name, strike] = faults[count] ?? random.pick(faults)
    tally[name]++
    await strike()
    expect(processes.filter((running) => !running.isRunning).map(({ output }) => output)).toEqual([])
  }
  const { acknowledged, statuses } = await stopStarting()

  let inDoubt = 0
  for (const { id, file, n, reference } of acknowledged) {
    const { status, output, error } = await studio.admin.get(`/requests/${id}?wait=100`)
    if (error?.code === 'outcome_unknown' && error.node === 'pay' && status === 'blocked') inDoubt++
    else expect({ id, status, output, error }).toEqual({ id, ...expected.get(`${file.key} ${n}`), error: null })
    const mustHavePaid = status === 'completed' && file.nodes.some((node) => node.id === 'pay')
    if (mustHavePaid) expect(payments()).toContain(reference)
  }
  expect(payments().length - new Set(payments()).size).toBe(0)
  expect(await studio.askDatabase('SELECT count(*) FROM "Request"')).toBe(acknowledged.length + expected.size)
  expect(
    [...statuses].filter((status) => status !== 200 && status !== 503),
    studio.output,
  ).toEqual([])

  const leftOvers = [
    '"Request" WHERE "wakeAt" IS NOT NULL OR "workAt" IS NOT NULL',
    `"Step" WHERE "lease" IS NOT NULL OR "status" IN ('running', 'waiting')`,
    '"Admission"',
    ...(onPostgres ? ['graphile_worker.jobs'] : []),
  ]
  for (const rows of leftOvers)
    await eventually(async () => (await studio.askDatabase(`SELECT count(*) FROM ${rows}`)) === 0)

  const recoveries = await studio.askDatabase(`SELECT count(*) FROM "Note" WHERE "kind" = 'recovered'`)
  if (process.env.CHAOS_FAULTS)
    console.log({ ...tally, requests: acknowledged.length, recoveries, payments: payments().length, inDoubt })
})
