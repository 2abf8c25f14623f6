import { readFileSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { transform } from 'esbuild'
import { afterEach, expect, test } from 'vitest'
import { Simulation } from '../lib/engine/testing/simulation'
import { kinds } from '../lib/nodes/registry'
import { draw, end, trigger } from '../lib/workflow/testing/draw'
import { kindTables } from './kind-tables'

const guide = readFileSync('CONTRIBUTING.md', 'utf8')

/** Runs the guide's code for a file as if it stood at that path, and gives its exports. */
async function exampleAt(path) {
  const [, loader, source] = /```(tsx?)\n(.*?)```/s.exec(guide.slice(guide.indexOf(`\`${path}\``)))
  const { code } = await transform(source, { loader, format: 'cjs', jsx: 'automatic' })
  const imported = {}
  for (const [, name] of code.matchAll(/require\("(.+?)"\)/g)) {
    imported[name] = await import(name.startsWith('.') ? resolve(dirname(path), name) : name)
  }
  const module = {}
  new Function('module', 'require', code)(module, (name) => imported[name])
  return module.exports
}

const registered = new Set(Object.keys(kinds))
afterEach(() => {
  for (const name of Object.keys(kinds)) if (!registered.has(name)) delete kinds[name]
})

test('the tables of kinds are current. If they are not, run `npm run kinds:write`', () => {
  for (const [path, text] of Object.entries(kindTables())) expect(readFileSync(path, 'utf8')).toBe(text)
})

test('the kind in CONTRIBUTING.md is checked, publishes and runs, with no more than its line in the registry', async () => {
  kinds.guard = (await exampleAt('lib/nodes/kinds/guard.ts')).guard
  const run = (condition, amount) => {
    const start = trigger([{ name: 'amount', type: 'number', required: true }])
    const nodes = { start, check: { kind: 'guard', config: { condition } }, done: end() }
    return new Simulation(draw(nodes, ['start -> check -> done']), { amount })
  }
  expect(run('input.amount < 500', 499).status).toBe('completed')
  expect(run('input.amount < 500', 500).standing.blockedBy).toMatchObject({ code: 'not_met', node: 'check' })
  expect(() => run('input.amuont < 500', 1)).toThrow('amuont')
})

test('the panel in CONTRIBUTING.md is made of parts that exist', async () => {
  const { guard } = await exampleAt('components/editor/kinds/guard.tsx')
  expect(guard.summary({ condition: 'input.amount < 500' })).toBe('input.amount < 500')
  expect(guard.Form({ config: {} }).type).toBeTypeOf('function')
})

test('a kind that lacks its panel, or names no icon of Lucide, is told so', async () => {
  const { guard } = await exampleAt('lib/nodes/kinds/guard.ts')
  kinds.spare_part = guard
  expect(kindTables).toThrow('components/editor/kinds/spare-part.tsx must export')
  kinds.spare_part = { ...guard, look: { icon: 'shield', family: 'flow' } }
  expect(kindTables).toThrow('the icon "shield", which Lucide lacks')
})
