import { expect, test } from 'vitest'
import { withoutPrivate } from '../../workflow/export/private'
import { action, approval, draw, end, inside, subworkflow, sync, trigger } from '../../workflow/testing/draw'
import { folderWith } from '../testing/folder'
import { check } from './check'

const alone = (node, extra = {}) => draw({ node }, ['start -> node'], extra)
const importing = (name) => ({
  kind: 'function',
  config: { code: `import { a } from '${name}'\nexport const execute = () => a` },
})
const child = draw({ start: trigger([{ name: 'amount', type: 'number' }]), done: end() }, ['start -> done'], {
  key: 'child',
})

async function checked(files, names = ['main.json']) {
  const folder = folderWith(files)
  const { exit, json } = await check(names.map(folder.at))
  const lineOf = ({ file, line }) => folder.read(file.slice(folder.path.length)).split('\n')[line - 1].trim()
  return { exit, ...json, lineOf }
}

test('a problem has its node, its setting and the line where that is written', async () => {
  const { exit, problems, lineOf } = await checked({ 'main.json': alone(action({ headers: { 'X.Y': '{{ 1 + }}' } })) })
  expect([exit, problems]).toMatchObject([1, [{ code: 'syntax', node: 'node', setting: 'headers.X.Y' }]])
  expect(lineOf(problems[0])).toBe('"X.Y": "{{ 1 + }}"')
})

test('a call is held to the form of the sub-workflow beside it, whatever its file is called', async () => {
  const main = alone(subworkflow(child, '{ amuont: 1 }'))
  const { problems } = await checked({ 'main.json': main, 'Other name.json': child, 'package.json': '{}' })
  expect(problems).toMatchObject([{ code: 'subworkflow', message: expect.stringContaining('no field "amuont"') }])
})

test('the parts of an export are checked, each at its own lines, and its callers against them', async () => {
  const waits = draw({ ask: approval() }, ['start -> ask'], { key: 'waits' })
  const broken = alone(end('nope'), { key: 'broken' })
  const main = draw({ block: sync(), ...inside('block', { call: subworkflow(waits) }) }, [
    'start -> block:body -> call',
  ])
  const { problems, lineOf } = await checked({ 'main.json': { ...main, parts: { workflows: { waits, broken } } } })
  expect(problems.map(({ node }) => node)).toEqual(['node', 'call'])
  expect(lineOf(problems[0])).toBe('"output": "nope"')
  expect(problems[1].code).toBe('wait_in_sync')
})

test('what only a server knows is named, and is no failure', async () => {
  const nodes = {
    call: subworkflow({ key: 'elsewhere' }),
    script: importing('pricing'),
    crm: action({ url: undefined, connection: 'crm', operation: 'list' }),
    keyed: action({ headers: { Authorization: 'Bearer abc' } }),
  }
  const main = withoutPrivate(draw(nodes, ['start -> call -> script -> crm -> keyed']))
  const { exit, unchecked } = await checked({ 'main.json': main })
  expect(exit).toBe(0)
  expect(unchecked.map(({ code }) => code)).toEqual(['subworkflow', 'reference', 'connection', 'operation', 'left_out'])
})

test('a module that another module imports is checked in its own file', async () => {
  const modules = { 'modules/first.ts': "export { a } from 'second'", 'modules/second.ts': '\n\nexport const a = = 1' }
  const { problems } = await checked({ 'main.json': alone(importing('first')), ...modules })
  expect(problems).toMatchObject([{ file: expect.stringContaining('second.ts'), line: 3, code: 'syntax' }])
})

test('workflows that call each other are refused', async () => {
  const files = {
    'main.json': alone(subworkflow({ key: 'other' }), { key: 'main' }),
    'other.json': alone(subworkflow({ key: 'main' }), { key: 'other' }),
  }
  expect((await checked(files)).problems).toMatchObject([{ message: expect.stringContaining('calls back') }])
})

test('a folder stands for its workflow files, broken ones too, and not for other JSON', async () => {
  const files = { 'a.json': child, 'b.json': '{\n"format": 1,\n"key" "b"}', 'tsconfig.json': '{ /* ours */ }' }
  const { problems, files: seen } = await checked(files, ['.'])
  expect(seen).toHaveLength(2)
  expect(problems).toMatchObject([{ file: expect.stringContaining('b.json'), line: 3, code: 'file' }])
})
