import { expect, test } from 'vitest'
import { renameField, renameNode, renameVariable } from './renames'
import { callback, draw, form, mapper, trigger, update } from './testing/draw'

const fields = [{ name: 'a', type: 'text' }]
const file = draw(
  {
    start: { ...trigger(fields), pin: { output: { a: 'x', b: 1 } } },
    ask: form(undefined, { fields }),
    hook: callback(),
    add: update('a', 'add', 'vars.a'),
    read: mapper('[input.a, steps.start.a, steps.ask.a, steps.hook.body, callbacks.hook]'),
  },
  ['start -> hook'],
  { vars: { a: 0 }, settings: { admission: { limit: 1, key: 'input.a', priority: 'input[request.id]' } } },
)
const read = (renamed) => renamed.file.nodes.at(-1).config.value

test("a Trigger's field is followed by its readers, its pin and the admission settings", () => {
  const renamed = renameField(file, 0, 0, 'z')
  expect(read(renamed)).toBe('[input.z, steps.start.z, steps.ask.a, steps.hook.body, callbacks.hook]')
  expect(renamed.file.nodes[0].pin).toEqual({ output: { z: 'x', b: 1 } })
  expect(renamed.file.settings.admission.key).toBe('input.z')
  expect(renamed.leftovers).toEqual([{ node: null, setting: 'settings.admission.priority', doubt: 'computed' }])
})

test("an Input's field leaves the Trigger's field of that name alone", () => {
  expect(read(renameField(file, 1, 0, 'z'))).toBe(
    '[input.a, steps.start.a, steps.ask.z, steps.hook.body, callbacks.hook]',
  )
})

test('an id is followed by steps, callbacks and edges, unless a twin keeps it', () => {
  const renamed = renameNode(file, 2, 'z')
  expect(read(renamed)).toContain('steps.z.body, callbacks.z]')
  expect(renamed.file.edges[0].to).toBe('z')
  expect(read(renameNode({ ...file, nodes: [file.nodes[2], ...file.nodes] }, 0, 'z'))).toBe(read({ file }))
})

test('a variable is followed by the Updates that change it', () => {
  const { vars, nodes } = renameVariable(file, 'a', 'z').file
  expect([vars, nodes[3].config.set]).toEqual([{ z: 0 }, [{ name: 'z', op: 'add', value: 'vars.z' }]])
})

test('what a task hides stays hidden under the new names', () => {
  const hiding = {
    ...file,
    nodes: [...file.nodes, { id: 'vote', ...form(undefined, { access: { a: 'hidden', 'ask.a': 'edit' } }) }],
  }
  const renamed = renameNode(renameField(renameField(hiding, 0, 0, 'y').file, 1, 0, 'z').file, 1, 'details').file
  expect(renamed.nodes.at(-1).config.access).toEqual({ y: 'hidden', 'details.z': 'edit' })
})
