// Plays the outside world at random, for the property tests.
import { Library } from '../../workflow/testing/library'
import { randomFrom } from './random'
import { randomWorkflow } from './random-workflow'
import { admin, failure, peopleFor } from './simulation'

export const limits = { visitsPerNode: 12, stepsPerRequest: 600 }
const REPAIRS = 3

export function publishRandom(seed) {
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

/** Until the request is closed, or nothing more can happen. */
export function playOn(run, random, mostMoves = 5000) {
  let repairs = 0
  for (let move = 0; !run.closing && move < mostMoves; move++) {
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
