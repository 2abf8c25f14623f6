import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { evaluate, parseExpression } from '../expression'
import { renameInCode } from '../expression/rename'
import { writePath } from '../expression/spelling'
import { renameReads } from './rename-reads'
import { action, mapper } from './testing/draw'

const toNew = [{ path: ['steps', 'old'], to: 'fresh' }]
const back = [{ path: ['steps', 'fresh'], to: 'old' }]

/** In `marked`, § stands for the name that follows the rename, and ¶ for a shorthand property of it. */
function expectRewritten(language, marked) {
  const before = marked.replaceAll(/[§¶]/g, 'old')
  const after = marked.replaceAll('§', 'fresh').replaceAll('¶', 'fresh: old')
  expect(renameInCode(language, before, toNew)).toEqual({ source: after })
  expect(renameInCode(language, after, back).source).toBe(before)
}

describe('only what reads the name is rewritten', () => {
  test.each([
    'steps.§.old + input.old + "steps.old" // steps.old',
    `steps?.§ ?? steps["§"] ?? (steps)['§'] ?? steps[\`§\`]`,
    `"§" in steps && \`\${steps.§}\``,
    'input.list.map(steps => steps.old).concat(steps.§, steps.older)',
    'rond(steps.§)',
  ])('%s', (marked) => expectRewritten('expression', marked))

  test('in a text', () => expectRewritten('text', 'steps.old {{ steps.§ }} {{ "{{ steps.old }}" }}{{steps.§}}'))

  test.each([
    'export function execute({ steps }: { steps: Record<string, any> }): number {\r\n  return (steps as any).§!.n + steps!.§.n }',
    'export const execute = async ({ steps: { ¶, other } }) => old + other',
    'export function execute(all) { const { steps: s } = all, t = s; const { ¶ = 1 } = t; return [all.steps.§, s?.["§"], old] }',
    'export function execute({ input, ...rest }) { const { §: a } = rest.steps ?? {}; return { old: a } }',
    'enum E { A }\nfunction run({ steps }) { { const steps = { old: 1 }; steps.old } return steps.§ }\nexport { run as execute }',
    'const f = (steps) => steps.old\nexport function execute({ steps }) { try {} catch (steps) { steps.old } return f(steps.§) }',
  ])('%s', (marked) => expectRewritten('script', marked))
})

test('a name that cannot follow a dot goes in brackets', () => {
  const renames = [{ path: ['steps', 'a'], to: 'a-2' }]
  expect(renameInCode('expression', 'steps.a.x + steps?.a', renames).source).toBe('steps["a-2"].x + steps?.["a-2"]')
})

test.each([
  ['expression', 'steps.old +', 'unparsed'],
  ['expression', 'steps[input.which]', 'computed'],
  ['expression', 'keys(steps)', 'whole'],
  ['expression', 'input[vars.which] +', undefined],
  ['script', 'export function execute({ steps }) { return steps.old', 'unparsed'],
  ['script', 'export function execute({ steps }) { let s = steps; s = {}; return s.old }', 'whole'],
])('what cannot be followed is told: %s %s', (language, source, doubt) => {
  expect(renameInCode(language, source, toNew)).toEqual({ source, doubt })
})

test('a node whose other settings are wrong is rewritten too', () => {
  const call = { id: 'a', ...action({ url: '', retries: 'x', headers: { 'a.b': '{{ steps.old }}', c: 1 } }) }
  expect(renameReads(call, toNew).config).toEqual({ ...call.config, headers: { 'a.b': '{{ steps.fresh }}', c: 1 } })
  const rules = { id: 'b', kind: 'decision', config: { rules: [null, { when: 'steps.old' }] } }
  expect(renameReads(rules, toNew).config.rules).toEqual([null, { when: 'steps.fresh' }])
  const bare = { id: 'c', kind: 'action', config: { body: 'input.old' } }
  expect(renameReads(bare, toNew)).toBe(bare)
})

test('an expression gives the same after any renames as before, and renaming back restores it', () => {
  const names = ['a', 'b', 'ab', 'steps', 'function']
  const name = fc.constantFrom(...names)
  const { code } = fc.letrec((tie) => ({
    code: fc.oneof(
      { maxDepth: 4 },
      fc.tuple(name, name).map((keys) => writePath(['steps', ...keys])),
      fc.tuple(name, name).map(([id, key]) => `(steps?.["${id}"]) . ${key}`),
      name.map((id) => `"steps.${id}" /* steps.${id} */`),
      name.map((id) => `[{ ${id}: 1 }].map(steps => steps.${id})`),
      fc.tuple(name, tie('code'), tie('code')).map(([key, one, other]) => `[{ ${key}: ${one} }, ${other}]`),
    ),
  }))
  const order = fc.shuffledSubarray([...names, 'x', 'y'], { minLength: 5, maxLength: 5 })
  const run = (source, ids, keys) => {
    const outputOf = (step) => Object.fromEntries(keys.map((key, field) => [key, step * 10 + field]))
    const steps = Object.fromEntries(ids.map((id, step) => [id, outputOf(step)]))
    return evaluate(parseExpression(source), { read: () => steps, now: 0, maxSize: 1e6 })
  }
  const renamesOf = (ids, keys, newIds, newKeys) =>
    ids.flatMap((id, step) => [
      { path: ['steps', id], to: newIds[step] },
      ...keys.map((key, field) => ({ path: ['steps', id, key], to: newKeys[field] })),
    ])

  const holds = fc.property(code, order, order, (source, ids, keys) => {
    const renamed = renameReads({ id: 'm', ...mapper(source) }, renamesOf(names, names, ids, keys))
    expect(run(renamed.config.value, ids, keys)).toEqual(run(source, names, names))
    expect(renameReads(renamed, renamesOf(ids, keys, names, names)).config.value).toBe(source)
  })
  fc.assert(holds, { seed: 5, numRuns: 200 })
})
