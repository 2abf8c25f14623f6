import { expect, test } from 'vitest'
import { inferShape } from '../expression/infer'
import { keysOf } from '../expression/shape'
import { emptyCatalog } from '../workflow/catalog'
import {
  approval,
  decision,
  draw,
  end,
  forEach,
  inside,
  mapper,
  script,
  subworkflow,
  trigger,
} from '../workflow/testing/draw'
import { checkWorkflow } from '.'
import { Available } from './available'
import { nameOfSetting } from './setting-names'

test('shapes pass through mappers and loops, and only what can have run is offered', () => {
  const nodes = {
    start: trigger([{ name: 'amount', type: 'number', required: true }, { name: '' }]),
    lines: mapper('[{ price: input.amount }]'),
    each: forEach('steps.lines', { collect: 'steps.inner' }),
    ...inside('each', { inner: mapper('{ gross: item.price * 2 }') }),
    pick: decision({ big: 'true' }),
    ask: approval(),
    run: script('const f = () => { return { no: 1 } }\nreturn { total: f() }'),
    done: end(),
  }
  const routes = [
    'start -> lines -> each -> pick:big -> ask:approved -> run -> done',
    'each:body -> inner',
    'pick:default -> run',
  ]
  const available = new Available(draw(nodes, routes))
  const at = (node, source, seesIteration = false) => inferShape(source, available.at({ node, seesIteration }))

  expect(at('inner', 'item.price').type).toBe('number')
  expect(keysOf(at('done', 'steps'))).toEqual(['run', 'ask', 'each', 'lines', 'start'])
  expect(keysOf(at('each', 'steps', true))).toEqual(['inner', 'lines', 'start'])
  expect(at('done', 'steps.each.results[0].gross').type).toBe('number')
  expect(at('done', 'steps.ask.answers[0].by.email')).toMatchObject({ type: 'text', isOptional: true })
  expect(keysOf(at('done', 'steps.run'))).toEqual(['total'])
})

test.each([
  ['rules.0.when', 'the condition of rule "large"'],
  ['rules.0.port', 'the port of rule 1'],
  ['headers.X.Y', 'the header "X.Y"'],
  ['set.0.value', 'the value for "total"'],
  ['fields.1.options.0', 'choice 1 of field 2'],
  ['admission.limitPerKey', 'the admission limit per key'],
])('%s is called %s', (setting, name) => {
  expect(nameOfSetting({ rules: [{ port: 'large' }], set: [{ name: 'total' }] }, setting)).toBe(name)
})

test.each([
  ['{ amount: input.x }', []],
  ['input', []],
  ['{ ...input }', []],
  [undefined, [/amount is required/]],
  ['{ amount: "5" }', [/amount must be a number/]],
  ['{ ...input, amuont: 1 }', [/no field "amuont"/]],
])("a sub-workflow's input %s is checked against its form", (input, expected) => {
  const fields = [{ name: 'amount', type: 'number', required: true }]
  const catalog = { ...emptyCatalog, workflows: { child: { name: 'Child', fields, calls: [], depth: 0 } } }
  const { problems } = checkWorkflow(draw({ call: subworkflow({ key: 'child' }, input) }, ['start -> call']), catalog)
  expect(problems.map(({ message }) => message)).toEqual(expected.map((pattern) => expect.stringMatching(pattern)))
})
