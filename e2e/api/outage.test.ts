import { execFileSync, spawnSync } from 'node:child_process'
import { expect, onTestFinished, test } from 'vitest'
import { action, draw, end } from '../../lib/workflow/testing/draw'
import { startCluster } from '../../scripts/steps/postgres.mjs'
import { eventually } from '../support/api-client'
import { Installation, onPostgres } from '../support/installation'
import { outsideService } from '../support/outside-service'

const hasPrlimit = spawnSync('prlimit', ['--version']).status === 0

/** A payment is under way when the outage begins, and is answered during it. */
async function expectNothingLost(studio, { begin, mend }) {
  let isOut = false
  const bank = await outsideService(() => eventually(() => isOut).then(() => ({ json: 'paid' })))
  const file = draw({ pay: action({ url: bank.url, method: 'POST' }), done: end('steps.pay.body') }, [
    'start -> pay -> done',
  ])
  await studio.admin.publish(file)
  const request = await studio.admin.start(file)
  await eventually(() => bank.calls.length)

  await begin()
  isOut = true
  const refused = await studio.admin.send('POST', `/workflows/${file.key}/requests`, {})
  expect([refused.status, refused.body.error.code, refused.headers.has('retry-after')]).toEqual([
    503,
    'unavailable',
    true,
  ])
  await eventually(() => studio.output.includes('A result could not be recorded'))

  await mend()
  expect((await studio.admin.settled(request)).output).toBe('paid')
  expect([bank.calls.length, (await studio.admin.get('/requests')).items.length]).toEqual([1, 1])
}

test.runIf(!onPostgres && hasPrlimit)(
  'a disk that takes no more gives 503, and loses nothing that was acknowledged',
  async () => {
    const studio = await Installation.launch()
    onTestFinished(() => studio.remove())
    const limitFilesTo = (size) => execFileSync('prlimit', [`--pid=${studio.server.child.pid}`, `--fsize=${size}:`])
    await expectNothingLost(studio, { begin: () => limitFilesTo(0), mend: () => limitFilesTo('unlimited') })
  },
)

test.runIf(onPostgres)('an unreachable database gives 503, and loses nothing that was acknowledged', async () => {
  const cluster = await startCluster()
  const studio = await Installation.launch({ DATABASE_URL: cluster.url })
  onTestFinished(() => studio.remove().then(cluster.remove))
  const begin = async () => {
    await cluster.stop()
    expect((await fetch(`${studio.url}/api/health`)).status).toBe(503)
  }
  await expectNothingLost(studio, { begin, mend: cluster.start })
})
