import { expect, test } from 'vitest'
import { action, approval, draw, end, inside, mapper, merge, sync } from '../workflow/testing/draw'
import { isVetoed } from '.'
import { forkOf, topLevelSteps } from './testing/forking'
import { randomFrom } from './testing/random'
import { limits, playOn, publishRandom } from './testing/random-play'
import { admin, Simulation } from './testing/simulation'

const RUNS = Number(process.env.PROPERTY_RUNS ?? 100)
const cancel = (run) => run.send({ type: 'cancel', ...admin })
const called = (run) => run.performed.map(({ node }) => node)
const asked = (run) => run.openTasks.map(({ node }) => node).sort()
const twoApprovals = (more = {}, routes = []) =>
  draw({ legal: approval(), finance: approval(), pay: action(), ...more }, [
    'start -> legal:approved -> pay',
    'start -> finance:approved -> pay',
    ...routes,
  ])

test('only the chosen step and what follows it run again, and they read the earlier results', () => {
  const nodes = { order: action(), log: action(), ship: action(), done: end('steps.order') }
  const run = new Simulation(draw(nodes, ['start -> order -> ship -> done', 'start -> log -> done']))
  run.succeed('order', 7)
  run.succeed('ship')
  run.succeed('log')

  const forked = forkOf(run, run.last('ship'))
  forked.succeed('ship')
  expect(called(forked)).toEqual(['ship'])
  expect(forked.closing).toMatchObject({ status: 'completed', output: 7 })
})

test('a join waits for the parallel approval that never came', () => {
  const run = new Simulation(twoApprovals())
  run.answer('legal', 'reject')
  const forked = forkOf(run, run.last('legal'))
  forked.answer('legal')
  expect([asked(forked), called(forked)]).toEqual([['finance'], []])
  forked.answer('finance')
  expect(called(forked)).toEqual(['pay'])
})

test('a refusal beside the chosen step still vetoes the join', () => {
  const run = new Simulation(twoApprovals({ tell: mapper() }, ['legal:rejected -> tell']))
  run.answer('legal', 'reject')
  run.answer('finance')
  const forked = forkOf(run, run.last('finance'))
  forked.answer('finance')
  expect([forked.statuses('pay'), called(forked)]).toEqual([['skipped'], []])
})

test('a parallel approval is asked again even where a move has put a new node before both paths', () => {
  const run = new Simulation(twoApprovals())
  const nodes = { first: mapper(), legal: approval(), finance: approval(), pay: action() }
  run.moveTo(draw(nodes, ['start -> first -> legal:approved -> pay', 'first -> finance:approved -> pay']))
  run.answer('legal', 'reject')
  expect(asked(forkOf(run, run.last('legal')))).toEqual(['finance', 'legal'])
})

test('an approval of an earlier pass does not count, and the step that sent back stays readable', () => {
  const nodes = { edit: mapper('steps.legal?.decision'), legal: approval(), finance: approval(), pay: action() }
  const routes = [
    'start -> edit -> legal:approved -> pay',
    'edit -> finance:approved -> pay',
    'legal:sent_back -> edit',
  ]
  const run = new Simulation(draw(nodes, routes))
  run.answer('finance')
  run.answer('legal', 'send_back')
  cancel(run)
  expect(asked(forkOf(run, run.last('legal')))).toEqual(['finance', 'legal'])
  expect(forkOf(run, run.last('edit')).last('edit').output).toBe('sent_back')
})

test('the loser of a race is not taken up again', () => {
  const nodes = { fast: action(), slow: action(), race: merge('first'), after: action() }
  const run = new Simulation(draw(nodes, ['start -> fast -> race -> after', 'start -> slow -> race']))
  run.succeed('fast')
  run.succeed('after')
  expect(called(forkOf(run, run.last('after')))).toEqual(['after'])
})

test('the error of a step that left by its failure port can still be read', () => {
  const run = new Simulation(
    draw({ call: action(), done: end('steps.call.error.code') }, ['start -> call:failure -> done']),
  )
  run.fail('call')
  expect(forkOf(run, run.last('done')).closing.output).toBe('http_status')
})

test('a payment that was cut short beside the chosen step is not sent again until an admin says so', () => {
  const nodes = { ask: approval(), pay: action({ method: 'POST' }), done: end() }
  const run = new Simulation(draw(nodes, ['start -> ask:approved -> done', 'start -> pay -> done']))
  run.answer('ask', 'reject')
  const forked = forkOf(run, run.last('ask'), { inDoubt: ['pay'] })
  forked.answer('ask')
  expect([forked.standing.blockedBy.code, called(forked)]).toEqual(['outcome_unknown', []])
  forked.repair('skip', 'pay')
  expect([forked.status, forked.statuses('pay')]).toEqual(['completed', ['skipped']])
})

test('a fork from the block that refused a form holds back the other paths, as the form did', () => {
  const nodes = { check: sync(), ...inside('check', { look: action() }), pay: action() }
  const run = new Simulation(draw(nodes, ['start -> check:body -> look', 'start -> pay']))
  run.fail('look')
  expect(called(forkOf(run, run.last('check')))).toEqual(['look'])
})

/** The nodes that ran in the fork although the closed request had their result, and nothing that ran again leads to them. */
function repeatedNeedlessly(forked, from) {
  const { graph } = forked.plan
  const steps = topLevelSteps(forked)
  const isCarried = ({ reason }) => reason?.startsWith('Carried over')
  const targets = steps
    .flatMap(({ node, ports }) => ports.flatMap((port) => graph.outgoing(node, port)))
    .filter((edge) => graph.isSendBack(edge))
  const mayRunAgain = (id) => [from, ...targets.map(({ to }) => to)].some((node) => graph.downstream(node).has(id))
  const carried = new Set(steps.filter(isCarried).map(({ node }) => node))
  return steps.filter((step) => !isCarried(step) && carried.has(step.node) && !mayRunAgain(step.node))
}

test('a fork from any step of a random closed request closes or blocks, and repeats nothing that it carried over', {
  timeout: RUNS * 400,
}, () => {
  let forks = 0
  for (let seed = 1; seed <= RUNS; seed++) {
    const published = publishRandom(seed)
    if (!published) continue
    const random = randomFrom(seed + 1)
    const options = { limits, settle: false, reload: false }
    const run = playOn(new Simulation(published.file, {}, { ...options, library: published.library }), random, 60)
    cancel(run)

    for (const from of topLevelSteps(run)
      .filter((step) => !isVetoed(step))
      .slice(0, 15)) {
      const forked = playOn(forkOf(run, from, options), random)
      const where = `Seed ${seed}, from step ${from.number} at ${from.node}`
      expect(forked.closing ?? forked.standing.blockedBy?.message, where).toBeTruthy()
      expect(repeatedNeedlessly(forked, from.node), where).toEqual([])
      forks++
    }
  }
  expect(forks).toBeGreaterThan(RUNS)
})
