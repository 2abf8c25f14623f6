import { expect, test } from 'vitest'
import { action, approval, callback, delay, draw, mapper, subworkflow } from '../workflow/testing/draw'
import { Library } from '../workflow/testing/library'
import { diagnose, initialState } from '.'
import { randomFrom } from './testing/random'
import { limits, playOn, publishRandom } from './testing/random-play'
import { Simulation } from './testing/simulation'

const waitsOf = (run) => diagnose(run.plan, run.state)
const causesOf = (run) => waitsOf(run).map(({ cause }) => cause)

test('every wait is named, the most pressing first', () => {
  const nodes = {
    call: action(),
    flaky: action({ retries: 1 }),
    nap: delay({ duration: 'PT1H' }),
    hook: callback(),
    ask: approval(),
    bug: mapper('input.missing'),
  }
  const routes = Object.keys(nodes).map((id) => `start -> ${id}`)
  const run = new Simulation(draw({ ...nodes, both: mapper() }, [...routes, 'start -> both', 'nap -> both']))
  run.fail('flaky', { retry: 'always' })
  expect(causesOf(run)).toEqual(['blocked', 'person', 'callback', 'retry', 'timer', 'work', 'join'])
  const [, , , retry, timer, , join] = waitsOf(run)
  expect(retry.error).toBe('The service answered 500')
  expect(timer).toMatchObject({ since: run.now, until: run.now + 3_600_000 })
  expect(join.upstream).toEqual([timer.name])
})

test('in a sub-workflow, it names only those who have not answered', () => {
  const child = draw({ ask: approval(['ada@example.test', 'bo@example.test'], { rule: 'all' }) }, ['start -> ask'])
  const run = new Simulation(draw({ call: subworkflow(child) }, ['start -> call']), {}, { library: new Library(child) })
  run.answer('ask', 'approve', 'ada@example.test')
  expect(waitsOf(run)).toMatchObject([{ cause: 'person', people: [{ name: 'bo' }] }])
})

test('work that no worker has room for says so', () => {
  const run = new Simulation(draw({ first: action(), second: action() }, ['start -> first -> second']))
  run.send({ ...run.resultOf(run.workAt('first'), { ok: true, value: 1 }), room: 0 })
  expect(causesOf(run)).toEqual(['worker'])
})

test('an open request always has a reason, even before its first step', () => {
  for (let seed = 1; seed <= 50; seed++) {
    const { file, library } = publishRandom(seed) ?? {}
    if (!file) continue
    const run = playOn(new Simulation(file, {}, { library, limits, settle: false }), randomFrom(seed), seed % 5)
    expect(waitsOf(run).length > 0, `Seed ${seed}`).toBe(!run.closing)
    expect(diagnose(run.plan, initialState(run.plan, run.state.facts, {}))).toMatchObject([{ cause: 'work' }])
  }
})
