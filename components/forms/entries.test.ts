import { afterEach, expect, test, vi } from 'vitest'
import { fieldsSchema } from '@/lib/nodes/fields'
import { fitDraft, kindsOf } from './drafts'
import { readEntries, readJsonInput } from './entries'

const typed = (text) => ({ typed: text, locale: 'de' })
const read = (fields, entries) => readEntries(fieldsSchema.parse(fields), entries)
afterEach(() => vi.unstubAllEnvs())

test('an emptied field does not get its default back, and an unticked box is a no', () => {
  const fields = [
    { name: 'emptied', type: 'number', default: '1' },
    { name: 'untouched', type: 'number', default: '1' },
    { name: 'blank', type: 'text' },
    { name: 'box', type: 'boolean' },
  ]
  expect(read(fields, { emptied: typed(''), blank: ' ' }).values).toEqual({ emptied: null, box: false })
})

test('a time gets the offset that holds on its day, and one that the clocks skip is refused', () => {
  vi.stubEnv('TZ', 'America/St_Johns')
  const at = (text) => read([{ name: 'at', type: 'datetime' }], { at: typed(text) })
  expect(at('2026-01-10T09:30').values).toEqual({ at: '2026-01-10T09:30:00-03:30' })
  expect(at('2026-07-10T09:30').values).toEqual({ at: '2026-07-10T09:30:00-02:30' })
  expect(at('2026-03-08T02:30').problems[0].message).toContain('the clocks skip')
})

test('a form with no fields takes only an object', () => {
  expect(readJsonInput('{"id": 9007199254740993}').values).toEqual({ id: 9007199254740993n })
  expect(readJsonInput('[1]').problems).toHaveLength(1)
})

test('a draft loses what no longer fits its form, and keeps the rest', () => {
  const form = (currency, options, column) =>
    fieldsSchema.parse([
      { name: 'note', type: 'text' },
      { name: 'cost', type: 'money', currency },
      { name: 'size', type: 'choice', options },
      { name: 'rows', type: 'lines', fields: [{ name: 'what', type: 'text' }, column] },
    ])
  const before = form('EUR', ['S', 'L'], { name: 'n', type: 'number' })
  const entries = { note: 'Hi', cost: typed('5'), size: 'L', rows: [{ what: 'Pen', n: typed('2') }] }
  expect(fitDraft(before, kindsOf(before), entries)).toEqual({ entries, isPartial: false })
  expect(fitDraft(form('USD', ['S'], { name: 'n', type: 'date' }), kindsOf(before), entries)).toEqual({
    entries: { note: 'Hi', rows: [{ what: 'Pen' }] },
    isPartial: true,
  })
})
