// Random workflows under random timing. `PROPERTY_RUNS=50000 npx vitest run properties` tries more of them.
import { expect, test } from 'vitest'
import { writeJson } from '../value'
import { auditJoins } from './testing/join-audit'
import { randomFrom } from './testing/random'
import { limits, playOn, publishRandom } from './testing/random-play'
import { Simulation } from './testing/simulation'

const RUNS = Number(process.env.PROPERTY_RUNS ?? 600)

function play({ file, library }, seed, reload) {
  return playOn(new Simulation(file, {}, { library, limits, reload, settle: false }), randomFrom(seed + 1))
}

function faultsOf(published, seed, seen) {
  const run = play(published, seed, true)
  const isOpen = ({ status }) => ['running', 'waiting', 'blocked'].includes(status)
  const faults = auditJoins(run.events, (within) => (within ? published.child : published.file), seen)
  seen[run.status] = (seen[run.status] ?? 0) + 1

  if (!run.closing && !run.standing.blockedBy?.message) faults.push('it is neither closed nor blocked with a reason')
  if (run.closing && run.steps.some(isOpen)) faults.push('it is closed with a step open')
  if (run.closing && run.work.length + run.openTasks.length > 0) faults.push('it is closed with work or a task left')
  if (run.closing && run.standing.wakeAt !== null) faults.push('it is closed with a timer left')
  if (run.closing && run.events.at(-1).type !== 'request_closed') faults.push('it changed after it closed')
  if (writeJson(play(published, seed, false).events) !== writeJson(run.events))
    faults.push('storing its state changed it')
  return faults
}

test('every request closes or blocks, every join runs once and on time, and storing the state changes nothing', {
  timeout: RUNS * 200,
}, () => {
  const seen = { workflows: 0, joins: 0, vetoes: 0, sendBacks: 0, refusals: 0 }
  for (let seed = 1; seed <= RUNS; seed++) {
    const published = publishRandom(seed)
    if (!published) continue
    seen.workflows++
    const faults = faultsOf(published, seed, seen)
    if (faults.length > 0) expect.fail(`Seed ${seed}: ${faults.join('; ')}\n${writeJson(published.file)}`)
  }

  if (process.env.PROPERTY_RUNS) console.log(seen)
  // Without these, a generator that drew only trivial workflows would pass.
  expect(seen.workflows).toBeGreaterThan(RUNS / 2)
  for (const kind of [
    'joins',
    'vetoes',
    'sendBacks',
    'refusals',
    'completed',
    'rejected',
    'failed',
    'blocked',
    'cancelled',
  ]) {
    expect(seen[kind], kind).toBeGreaterThan(0)
  }
})
