import { expect, test } from 'vitest'
import { draw, end, form, trigger } from '../workflow/testing/draw'
import { checkWorkflow } from '.'

const number = (name, more = {}) => ({ name, type: 'number', ...more })
const problemsOf = (fields, asked = [], config = {}) =>
  checkWorkflow(
    draw({ start: trigger(fields), ask: form(undefined, { fields: asked, ...config }), done: end() }, [
      'start -> ask -> done',
    ]),
  ).problems.map(({ setting, message }) => `${setting}: ${message}`)

test.each([
  [[number('a', { showIf: '1 +' })], /^fields.0.showIf: .* does not parse/],
  [[number('a', { compute: 'form.b' })], /^fields.0.compute: .* no such field/],
  [[number('a'), number('b', { default: 'input.a' })], /write form.a/],
  [
    [{ name: 'l', type: 'lines', fields: [number('a')] }, number('b', { compute: 'sum(form.l.a)' })],
    /write sum\(form.l, row => row.a/,
  ],
  [[number('a', { compute: 'item.a' })], /sees only form and request.requester/],
  [[number('a', { compute: 'request.id' })], /sees only/],
  [[number('a', { compute: 'form["a" + ""]' })], /must name one of its fields/],
  [[number('a', { default: '"one"' })], /does not fit: it must be a number/],
  [[number('a', { compute: 'form.b' }), number('b', { showIf: 'form.a > 1' })], /a → b → a/],
  [[{ name: 's', type: 'section', showIf: 'form.a > 1' }, number('a')], /s → a → s/],
  [[{ name: 'l', type: 'lines', fields: [number('a', { compute: 'item.a' })] }], /^fields.0.fields.0: .* a → a/],
  [
    [{ name: 'l', type: 'lines', fields: [number('a', { rules: [{ check: 'item.b', message: 'x' }] })] }],
    /^fields.0.fields.0.rules.0.check/,
  ],
])('a form is refused at the expression that is wrong (%#)', (fields, problem) => {
  expect(problemsOf(fields)).toEqual([expect.stringMatching(problem)])
})

test("an Input's default may read the request, but not what the task hides", () => {
  const asked = [number('b', { default: 'input.a ?? 0', rules: [{ check: 'form.b > 0', message: 'x' }] })]
  expect(problemsOf([number('a')], asked)).toEqual([])
  expect(problemsOf([number('a')], asked, { access: { a: 'hidden' } })).toEqual([
    expect.stringContaining('would show input.a'),
  ])
  expect(problemsOf([number('a')], [number('b', { showIf: 'input.a > 1' })])).toEqual([
    expect.stringContaining('sees only'),
  ])
})

test.each([
  ['an optional cell', {}, 'row.amount', {}, true],
  ['a required cell', { required: true }, 'row.amount', {}, false],
  ['a cell with a default', { default: '1' }, 'row.amount', {}, false],
  ['a cell with a fallback', {}, 'row.amount ?? 0', {}, false],
  ['an optional cell, which is itself required,', {}, 'row.amount', { required: true }, false],
])('reading a total of %s is warned of only if it can stay empty', (_, cell, term, total, isWarned) => {
  const fields = [
    { name: 'rows', type: 'lines', fields: [number('amount', cell)] },
    number('total', { compute: `sum(form.rows, row => ${term})`, ...total }),
  ]
  const { warnings } = checkWorkflow(draw({ start: trigger(fields), done: end('input.total') }, ['start -> done']))
  expect(warnings.map(({ code }) => code)).toEqual(isWarned ? ['may_be_missing'] : [])
})
