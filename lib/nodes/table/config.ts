import { z } from 'zod'
import { limits } from '../../limits'
import { isObject, type Json, type JsonObject } from '../../value'
import { fieldName, source } from '../settings'

export const inputTypes = ['text', 'number', 'date', 'boolean'] as const
const outputTypes = [...inputTypes, 'person', 'people'] as const
export type InputType = (typeof inputTypes)[number]
export type OutputType = (typeof outputTypes)[number]

/** `steps.<id>` has these besides the result columns. */
export const RESERVED_NAMES = ['row', 'matches', 'error']

const inputColumn = z.strictObject({
  label: z.string().trim().min(1).max(100),
  type: z.enum(inputTypes).default('text'),
  value: source,
})

export const outputColumn = z.strictObject({
  name: fieldName.refine((name) => !RESERVED_NAMES.includes(name), 'must not be "row", "matches" or "error"'),
  type: z.enum(outputTypes).default('text'),
})

export const tableSchema = z.strictObject({
  inputs: z.array(inputColumn).min(1).max(limits.table.columns),
  outputs: z.array(outputColumn).min(1).max(limits.table.columns),
  /** Each has the cells of the inputs, and then those of the outputs. */
  rows: z.array(z.array(z.string())).min(1).max(limits.table.rows),
  mode: z.enum(['first', 'all']).default('first'),
})

export type Table = z.infer<typeof tableSchema>
export type InputColumn = Table['inputs'][number]

export function headingsOf({ inputs, outputs }: Pick<Table, 'inputs' | 'outputs'>): string[] {
  return [...inputs.map(({ label }) => label), ...outputs.map(({ name }) => name)]
}

const listOf = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : [])
const columnsOf = (value: Json | undefined): JsonObject[] => listOf(value).map((item) => (isObject(item) ? item : {}))
const textOf = (value: Json | undefined): string => (typeof value === 'object' ? '' : String(value ?? ''))

/** What can be made of a config that may be wrong in any way, for the editor and the diff. */
export function tableAsWritten({ inputs, outputs, rows, mode }: JsonObject): Table {
  return {
    inputs: columnsOf(inputs).map(({ label, type, value }) => ({
      label: textOf(label),
      type: inputTypes.find((known) => known === type) ?? 'text',
      value: textOf(value),
    })),
    outputs: columnsOf(outputs).map(({ name, type }) => ({
      name: textOf(name),
      type: outputTypes.find((known) => known === type) ?? 'text',
    })),
    rows: listOf(rows).map((row) =>
      Array.isArray(row) && row.every((cell) => typeof cell === 'string') ? row : listOf(row).map(textOf),
    ),
    mode: mode === 'all' ? 'all' : 'first',
  }
}
