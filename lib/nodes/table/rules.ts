// A table with its cells read, and the rows that match a request.
import { numberToText } from '../../expression/decimal'
import { attempt, SheetError } from '../../sheet/sheet'
import { readDate } from '../../sheet/values'
import { isNumeric, type Json } from '../../value'
import { type Condition, fold, holds, readCondition, readResult, type Subject } from './cells'
import type { InputType, Table } from './config'

export interface Rule {
  /** Counted from 0. */
  row: number
  conditions: Condition[]
  results: Json[]
}

interface CellProblem {
  row: number
  /** Left out where the row as a whole is wrong. */
  column?: number
  message: string
}

export interface Rules {
  /** Of the rows in which nothing is wrong. */
  rules: Rule[]
  problems: CellProblem[]
}

const known = new WeakMap<Table, Rules>()
/** An edit keeps the rows that it does not touch, so those are not read again. */
const readRows = new WeakMap<string[], { types: string; cells: (Condition | Json | SheetError)[] }>()

/** A plan keeps its config, so its cells are read once. */
export function rulesOf(table: Table): Rules {
  const rules = known.get(table) ?? readRules(table)
  known.set(table, rules)
  return rules
}

function readRules({ inputs, outputs, rows }: Table): Rules {
  const readers = [
    ...inputs.map(({ type }) => onceForEachText((text) => readCondition(text, type))),
    ...outputs.map(({ type }) => onceForEachText((text) => readResult(text, type))),
  ]
  const types = [inputs, outputs].map((columns) => columns.map(({ type }) => type).join()).join(' ')
  const rules: Rule[] = []
  const problems: CellProblem[] = []
  for (const [row, texts] of rows.entries()) {
    const before = problems.length
    if (texts.length !== readers.length) {
      problems.push({ row, message: `It has ${texts.length} cells, and the table has ${readers.length} columns.` })
    } else if (texts.every((text) => text.trim() === '')) {
      problems.push({ row, message: 'It is empty, so it would match everything. Fill it in, or remove it.' })
    }
    const earlier = readRows.get(texts)
    const cells = earlier?.types === types ? earlier.cells : readers.map((read, column) => read(texts[column] ?? ''))
    readRows.set(texts, { types, cells })
    for (const [column, cell] of cells.entries()) {
      if (cell instanceof SheetError) problems.push({ row, column, message: cell.message })
    }
    if (problems.length > before) continue
    const conditions = cells.slice(0, inputs.length) as Condition[]
    rules.push({ row, conditions, results: cells.slice(inputs.length) as Json[] })
  }
  return { rules, problems }
}

function onceForEachText<Value>(read: (text: string) => Value): (text: string) => Value | SheetError {
  const values = new Map<string, Value | SheetError>()
  return (text) => {
    if (!values.has(text))
      values.set(
        text,
        attempt(() => read(text)),
      )
    return values.get(text) as Value | SheetError
  }
}

/** Undefined where the value is not of the column's type. */
export function subjectOf(value: Json, type: InputType): Subject | undefined {
  if (value === null || value === '') return null
  switch (type) {
    case 'text':
      if (isNumeric(value)) return numberToText(value)
      return typeof value === 'string' ? fold(value) || null : undefined
    case 'number':
      return isNumeric(value) ? value : undefined
    case 'boolean':
      return typeof value === 'boolean' ? String(value) : undefined
    case 'date': {
      const day = typeof value === 'string' && /^\d{4}-\d\d-\d\d$/.test(value) ? attempt(() => readDate(value)) : null
      return typeof day === 'number' ? day : undefined
    }
  }
}

export function matchingRules(table: Table, subjects: Subject[]): Rule[] {
  const { rules } = rulesOf(table)
  const matches = ({ conditions }: Rule): boolean =>
    conditions.every((condition, column) => holds(condition, subjects[column] ?? null))
  if (table.mode === 'all') return rules.filter(matches)
  const first = rules.find(matches)
  return first ? [first] : []
}
