import fc from 'fast-check'
import { expect, test } from 'vitest'
import { evaluate } from '../../expression/evaluate'
import { parseExpression } from '../../expression/parse'
import { syntaxErrorIn } from '../../expression/syntax'
import { missingFields, readParameter, readStructure, writeEntry, writeParameter } from './entries'

const environment = { read: () => ({ name: 'Ada', n: 2 }), now: 0, maxSize: 1e6 }
const run = (source) => evaluate(parseExpression(source), environment)
const typed = (text) => ({ kind: 'text', text })

test.each([
  ['12.50', 'number', 12.5],
  ['007', 'text', '007'],
  ['true', 'boolean', true],
  ['true', 'any', 'true'],
  ['{{ input.n }}', 'text', 2],
  ['Hi {{ input.name }}, `$5` \\ $' + '{x}', 'text', 'Hi Ada, `$5` \\ $' + '{x}'],
  ['{{ { a: { b: "}}" }} }}', 'any', { a: { b: '}}' } }],
])('%s in a field of type %s is sent as its value', (text, type, value) => {
  expect(run(writeEntry(typed(text), { type }))).toEqual(value)
})

test.each(['{{', '{{ }}', '{{ input.name', 'Hi {{ input. }}', 'Hi {{ input.name'])(
  'the unfinished %s cannot be published',
  (text) => {
    expect(syntaxErrorIn(writeEntry(typed(text), { type: 'text' }))).toBeDefined()
  },
)

test('any body means the same after it has been through the form', () => {
  const text = fc.array(fc.constantFrom('{', '{{', '}}', '$', '`', '\\', '"', '\n', '\r', '1', 'true', ' '), {
    maxLength: 5,
  })
  const literal = fc
    .oneof(
      fc.jsonValue({ maxDepth: 2 }),
      text.map((parts) => parts.join('')),
    )
    .map((value) => JSON.stringify(value))
  const written = fc.constantFrom(
    'input.n + 1',
    '`$' + '{input.n}`',
    '`{$' + '{input.n}}`',
    '`a $' + '{input.name}`',
    '[...[1]]',
  )
  const type = fc.constantFrom('text', 'number', 'boolean', 'any')
  const property = fc.property(fc.oneof(literal, written), type, (source, type) => {
    const body = { type: 'object', fields: [{ name: 'a', type }] }
    expect(run(writeEntry(readStructure(`{ a: ${source} }`, body), body))).toEqual(run(`{ a: ${source} }`))
  })
  fc.assert(property, { seed: 7, numRuns: 300 })
})

test('what is not filled in is not sent, and is missed if it is required', () => {
  const owner = { name: 'owner', type: 'object', fields: [{ name: 'id', type: 'text', required: true }] }
  const body = { type: 'object', fields: [{ name: 'name', type: 'text', required: true }, owner] }
  const fields = new Map([
    ['name', typed('')],
    ['owner', { kind: 'object', fields: new Map([['id', typed('')]]) }],
  ])
  expect(writeEntry({ kind: 'object', fields }, body)).toBe('{}')
  expect(missingFields(readStructure('{ owner: { other: 1 } }', body), body)).toEqual(['name', 'owner.id'])
  expect(missingFields(readStructure('{ name: "a", owner: input.owner }', body), body)).toEqual([])
})

test('a parameter that is a list is read back as its items', () => {
  const type = { type: 'list', item: { type: 'number' } }
  const entry = { kind: 'list', items: [typed('1'), typed('{{ input.n }}')] }
  expect(writeParameter(entry, type)).toBe('{{ [1, input.n] }}')
  expect(readParameter('{{ [1, input.n] }}', type)).toEqual(entry)
})
