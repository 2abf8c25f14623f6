import { expect, test } from 'vitest'
import { markLines, markWords } from './text-diff'

const marked = (pieces) => pieces.map(({ text, isMarked }) => (isMarked ? `[${text}]` : text)).join('')

test('only the words that differ are marked', () => {
  const { before, after } = markWords('input.amount > 500', 'input.total > 500')
  expect([marked(before), marked(after)]).toEqual(['input.[amount] > 500', 'input.[total] > 500'])
})

test('a script shows the lines that differ, with three around them', () => {
  const script = Array.from({ length: 20 }, (_, index) => `line ${index + 1}\n`).join('')
  const lines = markLines(script, script.replace('line 10', 'ten'))
  expect(
    lines.map((line) => (line.type === 'skipped' ? `(${line.count})` : `${line.type[0]}${line.number}`)).join(' '),
  ).toBe('(6) s7 s8 s9 r10 a10 s11 s12 s13 (7)')
})

test('texts that differ past the limit are shown as replaced whole', () => {
  const [before, after] = ['a '.repeat(2000), 'b '.repeat(2000)]
  expect(markWords(before, after)).toEqual({
    before: [{ text: before, isMarked: true }],
    after: [{ text: after, isMarked: true }],
  })
})
