import { abridge } from '../../expression/preview'
import { BOOLEAN, DATE, listOf, NUMBER, objectOf, type Shape, TEXT } from '../../expression/shape'
import { type Json, type JsonObject, typeOf } from '../../value'
import { StepFailure } from '../failure'
import { defineKind, formula, leave } from '../kind'
import type { Subject } from '../table/cells'
import { type InputColumn, type OutputType, type Table, tableAsWritten, tableSchema } from '../table/config'
import { matchingRules, type Rule, rulesOf, subjectOf } from '../table/rules'

const QUOTED_LENGTH = 100

const shapes: Record<OutputType, Shape> = {
  text: TEXT,
  number: NUMBER,
  date: DATE,
  boolean: BOOLEAN,
  person: TEXT,
  people: listOf(TEXT),
}

const needs = { text: 'a text', number: 'a number', date: 'a date without a time', boolean: 'true or false' }

export const table = defineKind({
  title: 'Table',
  description: 'Looks up a result in a table of rules.',
  look: { icon: 'Table2', family: 'data' },
  config: tableSchema,
  blank: {
    inputs: [{ label: 'Amount', type: 'number', value: '' }],
    outputs: [{ name: 'approver', type: 'person' }],
    rows: [['', '']],
  },
  canFail: true,
  isPlumbing: true,
  ports: () => ['out'],
  formulas: ({ inputs }) => inputs.flatMap(({ value }, index) => formula('expression', `inputs.${index}.value`, value)),
  output: ({ outputs, mode }) => [...outputs.map(({ name }) => name), mode === 'all' ? 'matches' : 'row'],
  outputShape: (written) => {
    const { outputs, mode } = tableAsWritten({ ...written, rows: [] })
    const byName = (shapeOf: (type: OutputType) => Shape): Record<string, Shape> =>
      Object.fromEntries(outputs.map(({ name, type }) => [name, shapeOf(type)]))
    const match = objectOf({ ...byName((type) => shapes[type]), row: NUMBER })
    if (mode === 'first') return match
    return objectOf({ ...byName((type) => listOf(type === 'people' ? TEXT : shapes[type])), matches: listOf(match) })
  },

  run: (config, context) => {
    // Only a test of a draft gets here with a wrong cell.
    const [wrong] = rulesOf(config).problems
    if (wrong) throw new StepFailure({ code: 'invalid_table', message: `Row ${wrong.row + 1}: ${wrong.message}` })

    const given = config.inputs.map((column) => ({
      column,
      value: context.evaluate(column.value, `Column "${column.label}"`),
    }))
    const rules = matchingRules(config, given.map(requireSubject))
    if (config.mode === 'all') return leave('out', allMatches(config, rules))
    if (rules[0]) return leave('out', toMatch(config, rules[0]))
    const detail = given.map(({ column, value }) => `${column.label}: ${abridge(value, QUOTED_LENGTH)}`).join(', ')
    throw new StepFailure({ code: 'no_match', message: 'No row of the table matches', detail })
  },
})

function requireSubject({ column: { label, type }, value }: { column: InputColumn; value: Json }): Subject {
  const subject = subjectOf(value, type)
  if (subject !== undefined) return subject
  const message = `Column "${label}": ${needs[type]} is needed, and this is of type ${typeOf(value)}`
  throw new StepFailure({ code: 'type_mismatch', message, detail: abridge(value, QUOTED_LENGTH) })
}

function toMatch({ outputs }: Table, { row, results }: Rule): JsonObject {
  return { ...Object.fromEntries(outputs.map(({ name }, column) => [name, results[column] ?? null])), row: row + 1 }
}

/** Each column is a list of what its matching cells hold, so that it can be an Approval's assignees as it is. */
function allMatches(config: Table, rules: Rule[]): JsonObject {
  const columns = config.outputs.map(({ name, type }, column) => {
    const values = rules.flatMap(({ results }) => results[column] ?? [])
    return [name, type === 'person' || type === 'people' ? [...new Set(values)] : values]
  })
  return { ...Object.fromEntries(columns), matches: rules.map((rule) => toMatch(config, rule)) }
}
