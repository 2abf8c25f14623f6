// What to mark within one setting: words in a formula, and lines in a script.
import { diffLines, diffWordsWithSpace } from 'diff'
import { limits } from '@/lib/limits'

export interface Piece {
  text: string
  isMarked: boolean
}

export type Line =
  { type: 'same' | 'added' | 'removed'; number: number; text: string } | { type: 'skipped'; count: number }

const LINES_AROUND = 3
const bounded = { maxEditLength: limits.diff.editsMarked }

export function markWords(before: string, after: string): { before: Piece[]; after: Piece[] } {
  const changes = diffWordsWithSpace(before, after, bounded) ?? replacedWhole(before, after)
  return {
    before: changes.filter(({ added }) => !added).map(({ value, removed }) => ({ text: value, isMarked: removed })),
    after: changes.filter(({ removed }) => !removed).map(({ value, added }) => ({ text: value, isMarked: added })),
  }
}

/** The lines that differ, and a few around them. A removed line has the number that it had. */
export function markLines(before: string, after: string): Line[] {
  const changes = diffLines(before, after, bounded) ?? replacedWhole(before, after)
  let [numberBefore, numberAfter] = [1, 1]
  return changes.flatMap(({ value, added, removed }, index): Line[] => {
    const texts = value === '' ? [] : value.replace(/\r?\n$/, '').split(/\r?\n/)
    const type = added ? 'added' : removed ? 'removed' : 'same'
    const first = removed ? numberBefore : numberAfter
    const lines = texts.map((text, offset): Line => ({ type, number: first + offset, text }))
    if (!added) numberBefore += lines.length
    if (!removed) numberAfter += lines.length

    const [head, tail] = [index === 0 ? 0 : LINES_AROUND, index === changes.length - 1 ? 0 : LINES_AROUND]
    const count = lines.length - head - tail
    return type === 'same' && count > 1 ? lines.toSpliced(head, count, { type: 'skipped', count }) : lines
  })
}

function replacedWhole(before: string, after: string): { value: string; added: boolean; removed: boolean }[] {
  return [
    { value: before, added: false, removed: true },
    { value: after, added: true, removed: false },
  ]
}
