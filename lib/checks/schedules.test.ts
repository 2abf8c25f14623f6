import { expect, test } from 'vitest'
import { renameField } from '../workflow/renames'
import { draw, end } from '../workflow/testing/draw'
import { checkWorkflow } from '.'

function scheduled(schedule, output = 'input') {
  const fields = [{ name: 'day', type: 'date', required: true }]
  const schedules = [{ when: 'every day at 9:00', timeZone: 'Asia/Tokyo', input: '{ day: tick.date }', ...schedule }]
  return draw({ start: { kind: 'trigger', config: { fields, schedules } }, done: end(output) }, ['start -> done'])
}
const messagesOf = (file) => checkWorkflow(file).problems.map(({ message }) => message)

test.each([
  [{ when: 'often' }, 'the timing of schedule 1 is not understood'],
  [{ timeZone: 'Tokyo' }, 'the time zone of schedule 1 must be a time zone'],
  [{ input: '{}' }, 'the input of schedule 1 does not fit the form: day is required'],
  [{ input: '{ day: tick.at }' }, 'day must be a date'],
  [{ input: '{ day: tick.day }' }, 'cannot be worked out'],
  [{ input: '{ day: input.day }' }, 'reads input, but can read only tick'],
  [{ input: '[]' }, 'must give an object'],
  [{ input: '{' }, 'does not parse'],
])('a schedule with %j cannot be published', (schedule, message) => {
  expect(messagesOf(scheduled(schedule))).toEqual([expect.stringContaining(message)])
})

test("only a schedule's input reads the tick", () => {
  expect(messagesOf(scheduled({}))).toEqual([])
  expect(messagesOf(scheduled({}, 'tick.at'))).toEqual([expect.stringContaining("only a schedule's input can")])
})

test("a schedule's input follows a field that is renamed", () => {
  expect(renameField(scheduled({}), 0, 0, 'due').file.nodes[0].config.schedules[0].input).toBe('{ due: tick.date }')
})
