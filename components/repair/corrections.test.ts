import { expect, test } from 'vitest'
import { readCorrections } from './corrections'

const changes = (before, after) => readCorrections((name) => ({ 'original-input': before, input: after })[name] ?? '')

test('only what was changed is sent, with every digit', () => {
  const before = '{ "id": 9007199254740992, "same": { "a": 1, "b": 2 }, "gone": 1 }'
  const after = '{ "id": 9007199254740993, "same": { "b": 2, "a": 1 }, "added": null }'
  expect(changes(before, after)).toEqual({ input: { id: 9007199254740993n, added: null, gone: null } })
  expect(changes(before, before)).toEqual({})
})

test('text that is no JSON object is refused', () => {
  expect(() => changes('{}', '{ a')).toThrow('not valid JSON')
  expect(() => changes('{}', '[]')).toThrow('must be a JSON object')
})
