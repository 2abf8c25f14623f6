// Random workflows under random timing. `PROPERTY_RUNS=50000 npx vitest run properties` tries more of them.
import { expect, test } from 'vitest'
import { writeJson } from '../value'
import { Library } from '../workflow/testing/library'
import { auditJoins } from './testing/join-audit'
import { randomFrom } from './testing/random'
import { randomWorkflow } from './testing/random-workflow'
import { admin, failure, peopleFor, Simulation } from './testing/simulation'

const RUNS = Number(process.env.PROPERTY_RUNS ?? 600)
const limits = { visitsPerNode: 12, stepsPerRequest: 600 }
const MOST_MOVES = 5000
const REPAIRS = 3

function publishRandom(seed) {
  const random = randomFrom(seed)
  const library = new Library()
  const child = randomWorkflow(random, 'child', library.catalog)
  if (child) library.publish(child)
  const file = randomWorkflow(random, 'main', library.catalog, child ? [child] : [])
  return file && { file, child, library }
}

/** All that the world could do next. */
function movesOf(run, { pick, chance }) {
  const finish = (asked) => () => {
    if (asked.work.type === 'people') return run.send(run.resultOf(asked, { ok: true, value: peopleFor(asked.work) }))
    if (chance(0.04)) return run.send({ ...run.resultOf(asked), type: 'work_stalled' })
    const failed = failure({ retry: pick(['always', 'never']), unanswered: chance(0.2) })
    return run.send(run.resultOf(asked, chance(0.85) ? { ok: true, value: 1 } : failed))
  }
  const answer = (task) => () => run.answerTask(task, chance(0.6) ? task.decisions[0] : pick(task.decisions))
  const wake = () => {
    run.now = Math.max(run.now, run.standing.wakeAt)
    run.send({ type: 'wake' })
  }
  const callBack = () => run.callBack(`ticket:${1 + Math.floor(run.state.ticketCount * 0.7)}`, 1)
  const timers = run.standing.wakeAt === null ? [] : [wake, chance(0.7) ? callBack : wake]
  return [...run.work.map(finish), ...run.openTasks.map(answer), ...timers]
}

function play({ file, library }, seed, reload) {
  const random = randomFrom(seed + 1)
  const run = new Simulation(file, {}, { library, limits, reload, settle: false })
  let repairs = 0
  for (let move = 0; !run.closing && move < MOST_MOVES; move++) {
    const moves = movesOf(run, random)
    const blocked = run.steps.filter(({ status }) => status === 'blocked')
    run.now += random.below(400)

    if (blocked.length > 0 && repairs < REPAIRS && (moves.length === 0 || random.chance(0.2))) {
      repairs++
      run.send({
        type: random.pick(['retry', 'skip']),
        step: random.pick(blocked).step,
        port: null,
        output: 1,
        ...admin,
      })
    } else if (moves.length > 0) random.pick(moves)()
    else break
    if (random.chance(0.002)) run.send({ type: 'cancel', ...admin })
  }
  return run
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
