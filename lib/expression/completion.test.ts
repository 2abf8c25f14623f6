import fc from 'fast-check'
import { expect, test } from 'vitest'
import { complete } from './completion'
import { abridge, preview } from './preview'
import { declareData } from './script/types'
import { ANY, NUMBER, objectOf, TEXT } from './shape'
import { tokenize } from './tokens'

const roots = {
  ...objectOf({
    input: objectOf({ amount: NUMBER, size: { ...TEXT, choices: ['S', 'L'] } }),
    steps: objectOf({ 'look-up': objectOf({ body: ANY }), later: ANY }),
  }),
  sample: { input: { amount: 2, size: 'a b' }, steps: { 'look-up': { body: { lines: [{ sku: 'A', qty: 1 }] } } } },
}
const LINES = 'steps["look-up"].body.lines'

/** The caret is at the ‸. */
const suggest = (marked, language = 'expression') =>
  complete(marked.replace('‸', ''), marked.indexOf('‸'), language, roots)

test.each([
  ['inp‸', ['input']],
  ['1 + input.‸ + 2', ['amount', 'size']],
  ['input?.AM‸', ['amount']],
  ['input.amount.‸', ['toFixed', 'toString']],
  ['input.size.trim().toU‸', ['toUpperCase']],
  ['input.size == ‸', ['"S"', '"L"']],
  ['Math.ro‸', ['round']],
  [`${LINES}[0].‸`, ['sku', 'qty']],
  [`${LINES}.filter(l => l.qty > 1).map(line => line.‸`, ['sku', 'qty']],
  [`{\n  a: sum(${LINES}, line => true ? line.q‸`, ['qty']],
  [`${LINES}.map(({ sku }) => ({ code: sku })).at(0).‸`, ['code']],
  [`${LINES}.map(input => input.‸)`, ['sku', 'qty']],
  [`${LINES}.map(line => 1).concat(line.‸`, []],
  [`\`a \${input.s‸`, ['size']],
  ['"input.‸', []],
  ['// input.‸', []],
  ['input.amount‸', []],
  ['1 + ‸', []],
])('%s', (marked, labels) => expect(suggest(marked).map(({ label }) => label)).toEqual(labels))

test.each([
  ['steps.lo‸', 'expression', 'steps["look-up"]‸'],
  ['input.am‸unt > 1', 'expression', 'input.amount‸ > 1'],
  ['addD‸', 'expression', 'addDays(‸)'],
  ['input. {{ { a: { b: 1 }} }} {{ input.a‸', 'text', 'input. {{ { a: { b: 1 }} }} {{ input.amount‸ }}'],
])('taking the first suggestion for %s', (marked, language, expected) => {
  const [{ start, end, text, caret }] = suggest(marked, language)
  const source = marked.replace('‸', '')
  expect(`${source.slice(0, start)}${text.slice(0, caret)}‸${text.slice(caret)}${source.slice(end)}`).toBe(expected)
})

test('any half-typed source is split without loss, and completed without an error', () => {
  const piece = fc.constantFrom(
    ...'input . ?. ( ) [ ] { } {{ }} => , ` ${ " \\ // /* / map x 1 ? : ... \n 😀 function class'.split(' '),
    ' ',
  )
  const holds = fc.property(
    fc.array(piece, { maxLength: 14 }),
    fc.constantFrom('text', 'expression'),
    (pieces, language) => {
      const source = pieces.join('')
      expect(
        tokenize(source, language)
          .map(({ text }) => text)
          .join(''),
      ).toBe(source)
      complete(source, source.length, language, roots, true)
    },
  )
  fc.assert(holds, { seed: 5, numRuns: 3000 })
})

test.each([
  ['input.amount * 1.1', 'value', false, { type: 'value', value: 2.2 }],
  ['input.amount', 'condition', false, { type: 'value', value: true }],
  ['https://a.example/{{ input.size }}', 'url', false, { type: 'value', value: 'https://a.example/a%20b' }],
  ['steps.later.total > 1', 'value', false, { type: 'unknown', path: 'steps.later.total' }],
  ['steps.later.total > 1', 'value', true, { type: 'error' }],
  ['steps.later.a ?? input.amuont', 'value', false, { type: 'error', position: 17 }],
  ['1 / (input.amount - 2)', 'value', false, { type: 'doubt' }],
  ['1 + * 2', 'value', false, { type: 'error', position: 4, isSyntax: true }],
])('the preview tells a mistake from a gap in the sample: %s', (source, usage, isFromRun, expected) => {
  expect(preview(source, usage, { roots, now: 0, isFromRun })).toMatchObject(expected)
})

test('a long value is cut short', () => {
  expect(abridge({ a: [1n, 'b'], c: {} }, 80)).toBe('{ a: [1, "b"], c: {} }')
  expect(abridge(Array(1e5).fill(1), 6)).toBe('[1, 1,…')
})

test("a script's types come from the settings and the sample", () => {
  expect(declareData(roots).replace(/\s+/g, ' ')).toBe(
    'type Data = { "input": { "amount": number "size": "S" | "L" } "steps": { "look-up": { "body": { "lines": Array<{ "sku": string "qty": number }> } } "later": any } } ',
  )
})
