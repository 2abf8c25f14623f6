import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { limits } from '../limits'
import { ExpressionError, findReferences, parseExpression, parseTemplate } from '.'
import { errorOf, run } from './testing/run'

describe('parseExpression', () => {
  it.each([
    ['', 0, 'empty'],
    ['input.a = 1', 0, 'Compare with =='],
    ['vars.n++', 0, 'Update node'],
    ['new Date()', 0, 'now()'],
    ['Date.now()', 0, 'now()'],
    ['input.a.replace(/x/, "")', 16, 'Regular expressions'],
    ['this.a', 0, 'input'],
    ['if (input.a) 1', 0, 'condition ? a : b'],
    ['1; 2', 1, 'one expression'],
    ['1, 2', 0, 'list'],
    ['input.a and input.b', 8, '&&'],
    ['input.a >', 9, 'ends too soon'],
    ['"open', 0, 'Unterminated string'],
    ['{{ input.a }}', 0, 'Leave out'],
    ['inptu.a', 0, 'Did you mean input?'],
    ['amount > 5', 0, 'input.amount'],
    ['globalThis', 0, 'Unknown name'],
    ['input.a == undefined', 11, 'null'],
    ['rond(1)', 0, 'Did you mean round?'],
    ['trim("a")', 0, 'text.trim()'],
    ['constructor("a")', 0, 'Unknown function'],
    ['Math.random()', 0, 'same result'],
    ['input.a.tolowercase()', 8, 'toLowerCase'],
    ['input.a.constructor()', 8, 'Unknown method'],
    ['input.a.sum()', 8, 'sum(value)'],
    ['input.a.push(1)', 8, '[...list, item]'],
    ['input.a["trim"]()', 8, 'after a dot'],
    ['round()', 0, 'round(number, places?)'],
    ['input.a.trim(1)', 8, 'trim()'],
    ['input.a.map(1)', 12, 'arrow function'],
    ['input.a.map(...input.b)', 8, 'spread'],
    ['input.a.map(x => { return x })', 17, 'without "return"'],
    ['input.a.map(async x => x)', 12, 'async'],
    ['input.a.map((a = b, b) => a)', 17, 'Unknown name b'],
    ['[input.a.map(x => x), x]', 22, 'Unknown name x'],
    ['abs(x => x)', 4, 'only be an argument'],
    ['(x => x)(1)', 8, 'can be called'],
    ['{ get a() { return 1 } }', 7, 'only be an argument'],
    ['[1, , 2]', 0, 'gap'],
    ['typeof input', 0, 'typeOf'],
    ['2 ^ 3', 1, '**'],
    ['010', 0, 'start with 0'],
    ['1e1000', 0, '1000 digits'],
    ['import("fs")', 0, 'Function node'],
  ])('refuses %s and says what to write', (source, position, advice) => {
    const error = errorOf(() => parseExpression(source))
    expect(error).toMatchObject({ code: 'syntax', position, message: expect.stringContaining(advice) })
  })

  it.each([
    ['{ a: 1 }', { a: 1 }],
    ['(1) // one', 1],
    ['/* first */ 1_000 + .5 + 0x10', 1016.5],
    ['9007199254740993', 9007199254740993n],
    ['-9007199254740993', -9007199254740993n],
    ['5n', 5],
    ['[1].map(package => package)', [1]],
  ])('reads %s', (source, value) => {
    expect(run(source)).toEqual(value)
  })

  it.each([
    ['brackets', `${'('.repeat(9000)}1${')'.repeat(9000)}`],
    ['lists', `${'['.repeat(101)}${']'.repeat(101)}`],
    ['operators', `1${'+1'.repeat(9000)}`],
    ['fields', `input${'.a'.repeat(9000)}`],
    ['parameters', `input.map((${'['.repeat(200)}a${']'.repeat(200)}) => a)`],
  ])('refuses deep nesting of %s', (_kind, source) => {
    expect(errorOf(() => parseExpression(source)).message).toContain('nested more than 100 deep')
  })

  it('accepts a source of exactly the longest length', () => {
    const longest = '1'.padEnd(limits.expressionLength)
    expect(run(longest)).toBe(1)
    expect(errorOf(() => parseExpression(`${longest} `)).message).toContain('longer than')
  })

  it('gives a value or an ExpressionError for any run of tokens', () => {
    const words =
      'input .a ?.b .length .map( .at( .sort( sum( x=> x ( ) [ ] { } a: , ... ?? + / ** < ! ? : 0 2.5 "s" null'
    const sources = fc.array(fc.constantFrom(...words.split(' ')), { maxLength: 7 }).map((tokens) => tokens.join(' '))
    fc.assert(
      fc.property(sources, (source) => {
        let outcome: unknown
        try {
          outcome = run(source, { a: [1, 'b', null] })
        } catch (error) {
          outcome = error
        }
        return outcome instanceof Error ? outcome instanceof ExpressionError : outcome !== undefined
      }),
      { seed: 1, numRuns: 10_000 },
    )
  })
})

describe('parseTemplate', () => {
  it.each([
    ['a {{ input.a', 2, 'has no }}'],
    ['a {{ }}', 2, 'Write an expression'],
    ['{{ input.a b }}', 11, 'Close the expression'],
    ['ok {{ 1 }} {{ nope }}', 14, 'Unknown name'],
  ])('refuses %s at its place in the text', (source, position, advice) => {
    const error = errorOf(() => parseTemplate(source))
    expect(error).toMatchObject({ code: 'syntax', position, message: expect.stringContaining(advice) })
  })
})

describe('findReferences', () => {
  const summarise = (source) =>
    findReferences(parseExpression(source)).map(({ root, path, optionalFrom }) => [
      [root, ...path].join('/'),
      optionalFrom,
    ])

  it.each([
    ['steps.tax.gross', [['steps/tax/gross', null]]],
    ['steps["tax"].gross', [['steps/tax/gross', null]]],
    ['(steps.tax).gross', [['steps/tax/gross', null]]],
    ['input.name.trim().length', [['input/name', null]]],
    ['input.rows[0].id', [['input/rows', null]]],
    ['steps.tax?.gross', [['steps/tax/gross', 0]]],
    ['steps.tax.body?.net', [['steps/tax/body/net', 1]]],
    ['input.name?.trim()', [['input/name', 0]]],
    ['input.rows[0]?.id', [['input/rows', null]]],
    [
      'input.rows.map(item => item.id + index)',
      [
        ['input/rows', null],
        ['index', null],
      ],
    ],
    [
      'vars.rates[input.code].net ?? 0',
      [
        ['vars/rates', 0],
        ['input/code', null],
      ],
    ],
    [
      'input.a ?? input.b ?? input.c',
      [
        ['input/a', 0],
        ['input/b', 0],
        ['input/c', null],
      ],
    ],
    ['[].map(({ input, a = vars.a }) => input.x)', [['vars/a', null]]],
    [
      '{ item, [vars.k]: -input.n, ...steps }',
      [
        ['item', null],
        ['vars/k', null],
        ['input/n', null],
        ['steps', null],
      ],
    ],
  ])('finds what %s reads', (source, expected) => {
    expect(summarise(source)).toEqual(expected)
  })

  it('gives offsets in the whole template', () => {
    const source = 'Dear {{ input.name.trim() }}, {{ steps["tax"].gross }}'
    const quoted = findReferences(parseTemplate(source)).map(({ start, end }) => source.slice(start, end))
    expect(quoted).toEqual(['input.name', 'steps["tax"].gross'])
  })
})
