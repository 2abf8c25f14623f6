import { describe, expect, test } from 'vitest'
import { checkWorkflow } from '../checks'
import { portsOf } from '../nodes/registry'
import * as kinds from '../workflow/testing/draw'
import { Library } from '../workflow/testing/library'
import { previewMove } from '.'
import { randomFrom } from './testing/random'
import { limits, playOn, publishRandom } from './testing/random-play'
import { Simulation } from './testing/simulation'

const { action, approval, branch, draw, end, forEach, inside, mapper, subworkflow, trigger } = kinds
const RUNS = Number(process.env.PROPERTY_RUNS ?? 250)

describe('a half-filled join', () => {
  const nodes = { legal: approval(), finance: approval(), pay: action() }
  const [viaLegal, viaFinance] = ['start -> legal:approved -> pay', 'start -> finance:approved -> pay']
  function halfFilled() {
    const run = new Simulation(draw(nodes, [viaLegal, viaFinance]))
    run.answer('legal')
    return run
  }

  test('keeps its arrival, waits for a node that is inserted ahead, and runs once', () => {
    const run = halfFilled()
    const routes = [viaLegal, 'start -> finance:approved -> book -> pay']
    expect(run.moveTo(draw({ ...nodes, book: action() }, routes))).toBeUndefined()
    run.answer('finance')
    expect(run.statuses('pay')).toEqual([])
    run.succeed('book')
    run.succeed('pay')
    expect([run.status, run.statuses('pay')]).toEqual(['completed', ['completed']])
  })

  test('runs at once if nothing leads to it any more', () => {
    const run = halfFilled()
    run.moveTo(draw(nodes, [viaLegal, 'start -> finance']))
    expect(run.statuses('pay')).toEqual(['running'])
  })

  test.each([
    [
      'a new parallel approval',
      { ...nodes, audit: approval() },
      [viaLegal, viaFinance, 'start -> audit:approved -> pay'],
      'would go ahead without the new',
    ],
    [
      'a node on the path that has arrived',
      { ...nodes, book: action() },
      ['start -> legal:approved -> book -> pay', viaFinance],
      'joins other paths',
    ],
    ['an arrival by another port', nodes, ['start -> legal:rejected -> pay', viaFinance], 'joins other paths'],
    ['no node where it waits', { legal: approval(), pay: action() }, [viaLegal], 'has removed'],
    [
      'other approvers',
      { ...nodes, finance: approval(['bo@example.test']) },
      [viaLegal, viaFinance],
      'asks differently',
    ],
    ['a finished node further on', nodes, ['start -> finance:approved -> legal:approved -> pay'], 'a second time'],
  ])('is refused a version with %s, and stays as it was', (_, changed, routes, reason) => {
    const run = halfFilled()
    expect(run.moveTo(draw(changed, routes))).toContain(reason)
    run.answer('finance')
    expect([run.state.facts.version, run.statuses('pay')]).toEqual([1, ['running']])
  })
})

test('a join that is new does not overlook a refusal that came before the move', () => {
  const nodes = { legal: approval(), finance: approval(), tell: mapper(), pay: action() }
  const routes = ['start -> legal:rejected -> tell', 'start -> finance:approved -> pay']
  const run = new Simulation(draw(nodes, routes))
  run.answer('legal', 'reject')
  expect(run.moveTo(draw(nodes, [...routes, 'legal:approved -> pay']))).toContain('has already ended')
})

test('an approval that used to be on a branch not taken, and is now always needed, is not passed over', () => {
  const nodes = { big: kinds.decision({ yes: 'false' }), audit: approval(), finance: approval(), pay: action() }
  const routes = ['start -> big:default -> finance:approved -> pay', 'audit:approved -> pay']
  const run = new Simulation(draw(nodes, [...routes, 'big:yes -> audit']))
  expect(run.moveTo(draw(nodes, [...routes, 'start -> audit']))).toContain('would go ahead without')
})

test('a Branch does not start a path that the other version has put elsewhere', () => {
  const nodes = { split: branch(1), one: action(), two: action() }
  const run = new Simulation(draw(nodes, ['start -> split -> one', 'split -> two']))
  expect(run.moveTo(draw(nodes, ['start -> split -> one -> two']))).toContain('paths left to start')
})

describe('a loop under way', () => {
  const looping = (value, config = { collect: 'steps.work' }) =>
    draw(
      {
        each: forEach('[1, 0, 2]', { concurrency: 1, ...config }),
        ...inside('each', { work: mapper(value) }),
        done: end('steps.each.results'),
      },
      ['start -> each -> done', 'each:body -> work'],
    )
  const buggy = 'item == 0 ? input.missing : item'

  test('keeps its results, and goes on with the fix', () => {
    const run = new Simulation(looping(buggy))
    run.moveTo(looping('item * 10'))
    run.repair('retry', 'work')
    expect(run.closing.output).toEqual([1, 0, 20])
  })

  test('is refused a version that collects results where it had none', () => {
    expect(new Simulation(looping(buggy, {})).moveTo(looping('item'))).toContain('is under way')
  })
})

test('a sub-workflow under way goes on in the newer child, unless that lacks the node where it stands', () => {
  const child = (id, value) =>
    draw({ [id]: mapper(value), done: end(`steps.${id}`) }, [`start -> ${id} -> done`], { key: 'child' })
  const library = new Library(child('sum', 'input.missing'))
  const parent = draw({ call: subworkflow({ key: 'child' }), done: end('steps.call') }, ['start -> call -> done'])
  const run = new Simulation(parent, {}, { library })

  library.publish(child('total', '2'))
  expect(run.moveTo(parent)).toContain('has removed')
  library.publish(child('sum', '3'))
  expect(run.moveTo(parent)).toBeUndefined()
  expect(run.events.at(-1)).toMatchObject({ type: 'step_moved', within: 'child@3' })
  run.repair('retry', 'sum')
  expect(run.closing.output).toBe(3)
})

describe('data', () => {
  const field = (name) => ({ name, type: 'number' })
  const version = (output, { fields = [field('a')], vars = { n: 1 } } = {}) =>
    draw({ start: trigger(fields), ask: approval(), done: end(output) }, ['start -> ask:approved -> done'], { vars })

  test('a new variable gets its first value, and the others keep theirs', () => {
    const run = new Simulation(version('1'), { a: 1 })
    run.moveTo(version('vars', { vars: { n: 100, fresh: 2 } }))
    run.answer('ask')
    expect(run.closing.output).toEqual({ n: 1, fresh: 2 })
  })

  test('a version that reads a field which the request lacks is refused', () => {
    const run = new Simulation(version('1'), { a: 1 })
    expect(run.moveTo(version('input.b', { fields: [field('a'), field('b')] }))).toContain('would read input.b')
  })

  test('a node that is inserted behind the request is named, and refused only if its output is read', () => {
    const run = new Simulation(version('1'), { a: 1 })
    const withRate = (output) =>
      draw({ rate: { ...mapper(), name: 'Rate' }, ask: approval(), done: end(output) }, [
        'start -> rate -> ask:approved -> done',
      ])
    expect(previewMove(run.plan, run.state, run.library.publish(withRate('1')))).toMatchObject({
      passed: ['Rate'],
      refusals: [],
    })
    expect(run.moveTo(withRate('steps.rate'))).toContain('would read steps.rate')
  })
})

/** Inserts, removes or adds a node, or adds, removes or redirects an edge. */
function mutate(original, { pick }, count) {
  const file = structuredClone(original)
  const edge = pick(file.edges)
  if (!edge) return file
  const { parent } = file.nodes.find(({ id }) => id === edge.to)
  const peer = pick(file.nodes.filter((node) => node.parent === parent))
  const added = { id: `added${count}`, parent, ...kinds.action() }
  const add = (...edges) => {
    file.nodes.push(added)
    file.edges.push(...edges)
  }
  const remove = () => {
    const onward = file.edges.find(({ from }) => from === edge.to)
    const into = file.edges.filter(({ to }) => to === edge.to)
    file.nodes = file.nodes.filter(({ id }) => id !== edge.to)
    file.edges = file.edges.filter(({ from, to }) => from !== edge.to && to !== edge.to)
    if (onward) file.edges.push(...into.map((incoming) => ({ ...incoming, to: onward.to })))
  }
  pick([
    () => {
      add({ from: added.id, port: 'out', to: edge.to })
      edge.to = added.id
    },
    () => add({ ...edge, to: added.id }, { from: added.id, port: 'out', to: peer.id }),
    remove,
    () => file.edges.push({ from: peer.id, port: pick(portsOf(peer)) ?? 'out', to: edge.to }),
    () => file.edges.splice(file.edges.indexOf(edge), 1),
    () => Object.assign(edge, { to: peer.id }),
  ])()
  return file
}

/** The top-level nodes that started twice with no send-back, or refused form, in between. */
function ranTwice(run, graphs) {
  const twice = []
  let [graph] = graphs
  let ran = new Set()
  const startPass = (node, kept) => {
    ran = new Set([...ran].filter((id) => id === kept || !graphs.some((either) => either.downstream(node).has(id))))
  }
  for (const event of run.events) {
    const step = run.steps[event.step - 1]
    if (event.kind === 'moved') graph = graphs[1]
    if (event.type === 'task_refused') startPass(run.events.find(({ task }) => task === event.task).node)
    if (!step || step.parent) continue
    if (event.type === 'step_started' && ran.has(step.node)) twice.push(step.node)
    if (event.type === 'step_started') ran.add(step.node)
    const taken =
      event.type === 'step_ended' ? (event.ports ?? []).flatMap((port) => graph.outgoing(step.node, port)) : []
    for (const edge of taken) if (graph.isSendBack(edge)) startPass(edge.to)
  }
  return twice
}

test('a random request that may move to a changed version closes or blocks there, and runs no node twice in a pass', {
  timeout: RUNS * 200,
}, () => {
  const seen = { moved: 0, refused: 0 }
  for (let seed = 1; seed <= RUNS; seed++) {
    const { file, library } = publishRandom(seed) ?? {}
    if (!file) continue
    const random = randomFrom(seed + 1)
    const run = playOn(new Simulation(file, {}, { library, limits, settle: false }), random, random.below(4))
    if (run.closing) continue

    let changed = file
    for (let count = 0; count < 4; count++) {
      const next = mutate(changed, random, count)
      if (checkWorkflow(next, library.catalog).problems.length === 0) changed = next
    }
    const before = run.plan.graph
    const isRefused = run.moveTo(changed) !== undefined
    seen[isRefused ? 'refused' : 'moved']++
    playOn(run, random)
    expect(run.closing ?? run.standing.blockedBy?.message, `Seed ${seed}`).toBeTruthy()
    expect(ranTwice(run, [before, run.plan.graph]), `Seed ${seed}`).toEqual([])
  }
  if (process.env.PROPERTY_RUNS) console.log(seen)
  expect(Math.min(seen.moved, seen.refused)).toBeGreaterThan(RUNS / 20)
})
