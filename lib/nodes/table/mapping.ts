// Which column of a table each column of a file is, as far as its heading and cells tell.
import { headingKey, type Records } from '../../sheet/headings'
import { attempt, SheetError } from '../../sheet/sheet'
import { plainResult, readCondition } from './cells'
import { headingsOf, type InputType, type OutputType, RESERVED_NAMES, type Table } from './config'
import type { Side } from './edits'

/** A file may give a range as two columns, one for each end. */
export type End = '>=' | '>' | '<=' | '<'

/** Null leaves the column out. A name that the table lacks makes a new column. */
export type Target = { side: Side; name: string; type: OutputType; end?: End } | null

const END_WORDS: [End, string][] = [
  ['>=', 'from|min|minimum|at least|start|lower limit'],
  ['<=', 'up to|to|max|maximum|at most|until|end|upper limit'],
  ['>', 'above|over|more than|after'],
  ['<', 'below|under|less than|before'],
]
const CELLS_SAMPLED = 200

/** Without a unit in brackets. */
function bare(heading: string): string {
  return heading.replace(/\s*[([][^()[\]]*[)\]]\s*$/, '') || heading
}

function endIn(heading: string): { name: string; end: End } | undefined {
  const words = bare(heading)
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replace(/[\s_.:-]+/g, ' ')
    .trim()
  for (const [end, phrases] of END_WORDS) {
    const [, after, before] = new RegExp(`^(?:${phrases}) (.+)$|^(.+?) (?:${phrases})$`, 'i').exec(words) ?? []
    const name = after ?? before
    if (name) return { name, end }
  }
  return undefined
}

export function isOrdered(type: OutputType): boolean {
  return type === 'number' || type === 'date'
}

export function knownTarget({ inputs, outputs }: Table, heading: string): Target {
  const columns: NonNullable<Target>[] = [
    ...inputs.map(({ label, type }) => ({ side: 'inputs' as const, name: label, type })),
    ...outputs.map(({ name, type }) => ({ side: 'outputs' as const, name, type })),
  ]
  const named = (text: string): Target => columns.find(({ name }) => headingKey(name) === headingKey(text)) ?? null
  const whole = named(heading) ?? named(bare(heading))
  if (whole) return whole
  const part = endIn(heading)
  const column = part && named(part.name)
  return column?.side === 'inputs' && isOrdered(column.type) ? { ...column, end: part?.end } : null
}

/** A column that the table lacks is left out, unless the table is still blank or knows none of the file's. */
export function guessTargets(table: Table, records: Records): Target[] {
  const isBlank = records.known === 0 || table.rows.every((row) => row.every((text) => text === ''))
  const known = records.headings.map((heading) => knownTarget(table, heading))
  const hasResult = known.some((target) => target?.side === 'outputs')
  const firstResult = hasResult ? known.findIndex((target) => target?.side === 'outputs') : known.length - 1
  return known.map((target, index) => {
    if (target || !isBlank) return target
    return newTarget(table, records, index, index < firstResult ? 'inputs' : 'outputs')
  })
}

export function newTarget(table: Table, { headings, rows }: Records, index: number, side: Side): NonNullable<Target> {
  const heading = headings[index] ?? ''
  const texts = rows.slice(0, CELLS_SAMPLED).flatMap(({ cells }) => cells[index]?.text || [])
  const type = guessType(texts, side)
  const part = side === 'inputs' && isOrdered(type) ? endIn(heading) : undefined
  const wanted = side === 'inputs' ? (part?.name ?? heading).slice(0, 100) : nameFrom(bare(heading))
  const isTaken = [...headingsOf(table), ...RESERVED_NAMES].includes(wanted)
  return { side, type, name: isTaken ? `${wanted}2` : wanted, ...(part && { end: part.end }) }
}

/** `Second approver` gives `secondApprover`. */
export function nameFrom(heading: string): string {
  const words = heading.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['result']
  const name = words.map((word, index) => (index > 0 ? word.charAt(0).toUpperCase() + word.slice(1) : word)).join('')
  return name.replace(/^(?=\p{N})/u, '_').slice(0, 60)
}

/** By most cells, so that a mistyped number is reported, and does not turn its column into text. */
function guessType(texts: string[], side: Side): OutputType {
  const telling = side === 'inputs' ? texts.filter((text) => !/^(any|all|empty|[*–—-])$/i.test(text)) : texts
  if (telling.some((text) => /^0\d+$/.test(text))) return 'text'
  const fitting = (type: OutputType): number =>
    telling.filter((text) =>
      [{ decimalMark: '.', dateOrder: 'day' } as const, { decimalMark: ',', dateOrder: 'month' } as const].some(
        (notation) => {
          const read = (): unknown =>
            side === 'inputs' ? readCondition(text, type as InputType, notation) : plainResult(text, type, notation)
          return !(attempt(read) instanceof SheetError)
        },
      ),
    ).length
  const types: OutputType[] = ['number', 'date', 'boolean', ...(side === 'outputs' ? (['people'] as const) : [])]
  const type = types.find((candidate) => fitting(candidate) > telling.length / 2) ?? 'text'
  return type === 'people' && fitting('person') === fitting('people') ? 'person' : type
}
