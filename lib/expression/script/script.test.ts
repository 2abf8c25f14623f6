import { describe, expect, it } from 'vitest'
import { limits } from '../../limits'
import { compileScript } from '..'
import { errorOf } from '../testing/run'

const everything = { input: 'all', vars: 'all', steps: 'all', item: 'all', index: 'all' }

describe('compileScript', () => {
  it('strips types and keeps every line in its place', async () => {
    const { javascript } = compileScript(
      [
        'import type { Unused } from "types"',
        'interface Input {',
        '  n: number',
        '}',
        'export async function execute({ input }: { input: Input }): Promise<number> {',
        '  return (input?.n as number) * 2',
        '}',
      ].join('\n'),
    )
    expect(javascript.split('\n')[5]).toContain('return (input?.n')
    const execute = new Function(`${javascript.replace('export ', '')}\nreturn execute`)()
    expect(await execute({ input: { n: 21 } })).toBe(42)
  })

  it.each([
    ['export function execute() {\n  return 1 +* 2\n}', '(line 2, column 13)'],
    ['export function execute() {\r\n  let a; let a\r\n}', 'already been declared (line 2, column 14)'],
    ['export function execute() {\n  return import("fs")\n}', '"name" (line 2, column 10)'],
    ['function execute() {}', 'must export a function'],
    ['export default function execute() {}', 'must export a function'],
    ['export const execute = 5', 'must export a function'],
    ['export function* execute() {}', 'must export a function'],
    ['', 'must export a function'],
  ])('refuses %j', (code, message) => {
    expect(errorOf(() => compileScript(code))).toMatchObject({
      code: 'syntax',
      message: expect.stringContaining(message),
    })
  })

  it('gives the offset of an error in the code as it was written', () => {
    const code = 'type Long = { a: number }\nimport("fs")'
    expect(errorOf(() => compileScript(code)).position).toBe(code.indexOf('import'))
  })

  it('refuses a script that is too long or too deep', () => {
    expect(errorOf(() => compileScript(' '.repeat(limits.scriptLength + 1))).message).toContain('longer than')
    expect(errorOf(() => compileScript('['.repeat(90_000))).message).toContain('nested too deeply')
  })
})

describe('what a script reads', () => {
  it.each([
    ['() { return 1 }', {}],
    ['({ input, vars }) { return 1 }', {}],
    [
      '({ input, steps }) { return input.a + input["b"].c + input.a + steps?.tax.net }',
      { input: ['a', 'b'], steps: ['tax'] },
    ],
    ['({ input: data = {} } = {}) { return data.a }', { input: ['a'] }],
    ['({ input: { a, b: { c } } }) { return a }', { input: ['a', 'b'] }],
    ['({ input, vars = input }) { return vars.a }', { input: 'all', vars: ['a'] }],
    ['({ input, input: again }) { return input.a + again.b }', { input: ['a', 'b'] }],
    ['({ input, index }) { return input[index] }', { input: 'all', index: 'all' }],
    ['({ input }) { return { input } }', { input: 'all' }],
    ['({ input }) { return (input ??= {}) }', { input: 'all' }],
    ['({ input: { a, ...rest } }) { return rest }', { input: 'all' }],
    ['({ item }) { return item.map(String) }', { item: 'all' }],
    ['({ item }) { return (item?.valueOf)() }', { item: 'all' }],
    ['({ item }) { return item.valueOf`` }', { item: 'all' }],
    ['(context) { return context.input.a }', everything],
    ['(...all) { return all }', everything],
    ['({ input, ...rest }) { return rest }', everything],
    ['({ ["in" + "put"]: data }) { return data }', everything],
    ['() { return arguments[0] }', everything],
    ['({ input }) { return eval("input") }', everything],
    ['() {}; execute = (context) => context', everything],
  ])('is known for execute%s', (rest, reads) => {
    expect(compileScript(`export function execute${rest}`).reads).toEqual(reads)
  })

  it.each([
    ['export const execute = async ({ vars }) => vars.a', { vars: ['a'] }],
    ['function run({ vars }) { return vars.a }; export { run as execute }', { vars: ['a'] }],
    ['const wrap = (f) => f; export const execute = wrap(({ vars }) => vars.a)', everything],
    ['export var execute = () => 1; var execute = (context) => context', everything],
  ])('is known for %s', (code, reads) => {
    expect(compileScript(code).reads).toEqual(reads)
  })
})

it('the modules that a script imports or re-exports are listed once each', () => {
  const code = 'import { a } from "money"\nimport "money"\nexport { execute } from "shared"'
  expect(compileScript(code).imports).toEqual(['money', 'shared'])
})

it('refuses a short script that would take hours to parse, and takes a long plain one', () => {
  const casts = `export function execute() { return ${'<T>('.repeat(40)}1${')'.repeat(40)} }`
  expect(errorOf(() => compileScript(casts)).message).toContain('nested too deeply')
  const line = 'total += rows.map((row: Row<number>) => (row.a ? (row.b) : (row.c))).filter(<T,>(x: T) => x).length\n'
  expect(compileScript(`export function execute() {\n${line.repeat(1500)}}`).javascript).toContain('total')
})
