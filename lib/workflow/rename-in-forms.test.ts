import { expect, test } from 'vitest'
import { renameRowField } from './rename-in-forms'
import { renameField } from './renames'
import { action, draw, end, forEach, inside, mapper, script, trigger } from './testing/draw'

const columns = [
  { name: 'price', type: 'number', rules: [{ check: 'item.price < form.most', message: 'x' }] },
  { name: 'twice', type: 'number', compute: 'item.price * 2' },
]
const file = draw(
  {
    start: trigger([
      { name: 'most', type: 'number' },
      { name: 'lines', type: 'lines', fields: columns },
      { name: 'total', type: 'number', compute: 'sum(form.lines, line => line.price)', showIf: 'form.most > 0' },
    ]),
    each: forEach('input.lines'),
    ...inside('each', { one: mapper('item.price') }),
    call: action({ url: 'https://a.example/{{ input.lines[0].price }}' }),
    run: script('return input.lines.map((line) => line.price)'),
    done: end('(input.lines ?? []).filter(({ price }) => price > 1).map(l => l.price)'),
  },
  ['start -> each -> call -> run -> done', 'each:body -> one'],
)
const textOf = (changed, id) => JSON.stringify(changed.nodes.find((node) => node.id === id).config)
const start = file.nodes.findIndex(({ id }) => id === 'start')

test("a form's own expressions follow a renamed field", () => {
  expect(textOf(renameField(file, start, 0, 'cap').file, 'start')).toBe(textOf(file, 'start').replaceAll('most', 'cap'))
})

test('what reads a renamed field of a row follows it, or is pointed out', () => {
  const { file: changed, leftovers } = renameRowField(file, start, [1, 0], 'cost')
  for (const id of ['start', 'one', 'call'])
    expect(textOf(changed, id)).toBe(textOf(file, id).replaceAll('price', 'cost'))
  expect(textOf(changed, 'done')).toContain('filter(({ cost: price }) => price > 1).map(l => l.cost)')
  expect(leftovers.map(({ node }) => node)).toContain('run')
})
