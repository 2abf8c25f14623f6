import { describe, expect, test } from 'vitest'
import example from '../../examples/purchase-request.json'
import { workflowFileSchema } from '../workflow/file'
import {
  action,
  approval,
  branch,
  decision,
  draw,
  end,
  mapper,
  merge,
  script,
  trigger,
  update,
} from '../workflow/testing/draw'
import { checkWorkflow } from '.'

const found = (list) => list.map(({ code, node }) => `${code} at ${node}`)
const withN = { vars: { n: 0 } }
const amountForm = trigger([{ name: 'amount', type: 'number' }])
const set = () => update('n', 'set', '1')

test('the example has no problem and no warning', () => {
  expect(checkWorkflow(workflowFileSchema.parse(example))).toEqual({ problems: [], warnings: [] })
})

test('every problem is listed at once', () => {
  const file = draw({ a: mapper('1 +'), b: mapper('vars.x'), pick: decision({ yes: 'true' }) }, ['start -> a -> pick'])
  expect(found(checkWorkflow(file).problems)).toEqual([
    'unreachable at b',
    'no_default at pick',
    'syntax at a',
    'reference at b',
  ])
})

describe('publishing is refused', () => {
  test.each([
    ['start at null', 'no Trigger', { start: mapper() }, []],
    ['start at again', 'second Trigger', { again: trigger() }, []],
    ['config at a', 'unknown kind "teleport"', { a: { kind: 'teleport' } }, ['start -> a']],
    ['config at a', 'unknown kind "constructor"', { a: { kind: 'constructor' } }, ['start -> a']],
    ['config at a', 'value is missing', { a: { kind: 'mapper' } }, ['start -> a']],
    ['config at a', 'retries must be a number', { a: action({ retries: 'two' }) }, ['start -> a']],
    ['config at a', 'retries must be at most 10', { a: action({ retries: 11 }) }, ['start -> a']],
    ['config at a', 'the setting "retry" is not known', { a: action({ retry: 1 }) }, ['start -> a']],
    ['config at a', 'the time limit must be an ISO 8601', { a: action({ timeout: '30s' }) }, ['start -> a']],
    [
      'config at a',
      'the time limit must be an ISO 8601',
      { a: approval(undefined, { timeout: 'P1M' }) },
      ['start -> a'],
    ],
    ['config at a', 'and 30 minutes', { a: action({ timeout: 'PT31M' }) }, ['start -> a']],
    ['config at a', 'body cannot be sent with GET', { a: action({ body: '1' }) }, ['start -> a']],
    ['config at a', 'number at once must be at most 16', { a: branch(17) }, ['start -> a']],
    ['config at a', 'assignee 1 must be an email', { a: approval(['finance']) }, ['start -> a']],
    ['config at start', 'the type of field "a" must be', { start: trigger([{ name: 'a', type: 'colour' }]) }, []],
    ['config at null', 'failed step must be "block" or "fail"', {}, [], { settings: { onError: 'ignore' } }],
    ['edge at start', 'no node "gone"', {}, ['start -> gone']],
    ['edge at start', 'twice', { a: mapper() }, ['start -> a', 'start -> a']],
    ['edge at ask', 'no port "out"', { ask: approval(), a: mapper() }, ['start -> ask -> a']],
    ['unreachable at a', 'No path', { a: mapper() }, []],
    ['no_default at pick', 'default port', { pick: decision({ yes: 'true' }) }, ['start -> pick']],
    ['endless_cycle at b', 'no way out', { a: mapper(), b: mapper() }, ['start -> a -> b -> a']],
    ['endless_cycle at b', 'no way out', { a: mapper(), b: mapper(), c: mapper() }, ['start -> a -> b -> a', 'a -> c']],
    [
      'tangled_cycle at a',
      'two ways in',
      { a: approval(), b: approval() },
      ['start -> a:sent_back -> b', 'start -> b:sent_back -> a'],
    ],
    [
      'tangled_cycle at ask',
      'take another edge at once',
      { a: mapper(), ask: approval(), b: mapper() },
      ['start -> a -> ask:sent_back -> a', 'ask:sent_back -> b'],
    ],
    [
      'tangled_cycle at pick',
      'take another edge at once',
      { a: mapper(), pick: decision({ back: 'true', on: 'true' }, 'all'), b: mapper() },
      ['start -> a -> pick:back -> a', 'pick:on -> b', 'pick:default -> b'],
    ],
    ['syntax at a', 'the URL does not parse', { a: action({ url: 'https://x.example/{{ 1 + }}' }) }, ['start -> a']],
    ['syntax at a', 'code does not parse', { a: script('return (') }, ['start -> a']],
    [
      'reference at a',
      'no field "ammount". Use one of: amount',
      { start: amountForm, a: mapper('input.ammount ?? 0') },
      ['start -> a'],
    ],
    [
      'reference at a',
      'no field "amont"',
      { start: amountForm, a: script('return input.amont > 1000') },
      ['start -> a'],
    ],
    ['reference at a', 'no variable "total"', { a: script('return vars.total') }, ['start -> a']],
    ['reference at a', 'no node with the id "gone"', { a: mapper('steps.gone') }, ['start -> a']],
    ['reference at a', 'cannot have run before', { a: mapper('steps.b'), b: mapper() }, ['start -> a -> b']],
    ['reference at a', 'cannot have run before', { a: mapper('steps.b'), b: mapper() }, ['start -> a', 'start -> b']],
    [
      'reference at a',
      'gives no field "json"',
      { call: action(), a: mapper('steps.call.json') },
      ['start -> call -> a'],
    ],
    ['reference at a', 'has no output', { fork: branch(), a: mapper('steps.fork') }, ['start -> fork -> a']],
    ['reference at a', 'not inside a loop', { a: mapper('index') }, ['start -> a']],
    ['reference at a', 'unknown variable "n"', { a: set() }, ['start -> a']],
    [
      'write_conflict at a',
      '"b" can change it too',
      { a: set(), b: update('n', 'add', '1') },
      ['start -> a', 'start -> b'],
      withN,
    ],
  ])('for %s: %s', (where, words, nodes, routes, extra = {}) => {
    const { problems } = checkWorkflow(draw(nodes, routes, extra))
    expect(found(problems)).toEqual([where])
    expect(problems[0].message).toContain(words)
  })

  test('for two nodes with one id', () => {
    const file = draw({ a: mapper() }, ['start -> a'])
    expect(found(checkWorkflow({ ...file, nodes: [...file.nodes, file.nodes[1]] }).problems)).toEqual(['config at a'])
  })
})

describe('nothing is found in', () => {
  test.each([
    [
      'a send-back whose other port ends the path',
      { a: mapper(), ask: approval() },
      ['start -> a -> ask:sent_back -> a'],
    ],
    [
      'a script with an inner variable named input',
      { start: amountForm, a: script('return [{ x: 1 }].map((input) => input.x)') },
      ['start -> a'],
    ],
    [
      'an optional field with a fallback',
      { start: amountForm, a: mapper('[input.amount ?? 0, steps.start?.amount]') },
      ['start -> a'],
    ],
    ['a call that is tried again from its failure port', { call: action() }, ['start -> call:failure -> call']],
    ['sets one after the other', { a: set(), b: set() }, ['start -> a -> b', 'start -> b']],
    [
      'sets on paths that exclude each other',
      { pick: decision({ yes: 'true' }), a: set(), b: set() },
      ['start -> pick:yes -> a', 'pick:default -> b'],
    ],
    [
      'sets that exclude each other after a join',
      { x: mapper(), pick: decision({ yes: 'true' }), a: set(), b: set() },
      ['start -> x -> pick:yes -> a', 'start -> pick:default -> b'],
    ],
    ['reducers side by side', { a: update('n', 'add', '1'), b: update('n', 'add', '1') }, ['start -> a', 'start -> b']],
    [
      'reads of parallel paths after their join',
      { a: mapper(), b: mapper(), both: end('[steps.a, steps.b]') },
      ['start -> a -> both', 'start -> b -> both'],
    ],
    [
      'a read with a fallback of a node that may not have run',
      { pick: decision({ yes: 'true' }), a: mapper(), done: end('steps.a ?? 0') },
      ['start -> pick:yes -> a -> done', 'pick:default -> done'],
    ],
  ])('%s', (_, nodes, routes) => {
    expect(checkWorkflow(draw(nodes, routes, withN))).toEqual({ problems: [], warnings: [] })
  })
})

describe('a warning does not refuse', () => {
  test.each([
    [
      'rejection_without_end at ask',
      { ask: approval(), done: end() },
      ['start -> ask:approved -> done', 'ask:rejected -> done'],
    ],
    ['rejection_without_end at ask', { ask: approval(), tell: mapper() }, ['start -> ask:timeout -> tell']],
    ['may_be_missing at a', { start: amountForm, a: mapper('input.amount > 5') }, ['start -> a']],
    ['rejection_without_end at ask', { ask: approval(), tell: mapper() }, ['start -> ask:rejected -> tell']],
    [
      'wide_cancel at race',
      { a: action(), b: action(), log: mapper(), race: merge('first') },
      ['start -> a -> race', 'start -> b -> race', 'b -> log'],
    ],
    [
      'unsafe_repeat at pay',
      { pay: action({ method: 'POST' }), ask: approval() },
      ['start -> pay -> ask:sent_back -> pay'],
    ],
    [
      'may_not_have_run at done',
      { pick: decision({ yes: 'true' }), a: mapper(), done: end('steps.a') },
      ['start -> pick:yes -> a -> done', 'pick:default -> done'],
    ],
    [
      'may_not_have_run at done',
      { a: action(), b: action(), race: merge('first'), done: end('steps.a.body') },
      ['start -> a -> race -> done', 'start -> b -> race'],
    ],
  ])('%s', (where, nodes, routes) => {
    const { problems, warnings } = checkWorkflow(draw(nodes, routes))
    expect([problems, found(warnings)]).toEqual([[], [where]])
  })
})

test('a chain of 2,000 nodes that each read the one before is checked', () => {
  const ids = Array.from({ length: 1999 }, (_, index) => `n${index}`)
  const nodes = Object.fromEntries(ids.map((id, index) => [id, mapper(`steps.${ids[index - 1] ?? 'start'}`)]))
  expect(checkWorkflow(draw(nodes, [`start -> ${ids.join(' -> ')}`]))).toEqual({ problems: [], warnings: [] })
})
