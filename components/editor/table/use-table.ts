import { useMemo } from 'react'
import { abridge, preview } from '@/lib/expression/preview'
import { type Table, tableAsWritten } from '@/lib/nodes/table/config'
import { matchingRules, subjectOf } from '@/lib/nodes/table/rules'
import type { JsonObject } from '@/lib/value'
import { updateNode } from '@/lib/workflow/edits'
import { useData } from '../data/data-context'
import { useScope } from '../settings/scope'
import { useSession } from '../state/context'

export interface TableEditing {
  table: Table
  /** One step of the editor's history. */
  change(next: Table): void
}

export interface SampleMatch {
  rows: ReadonlySet<number>
  summary: string
}

const VALUE_LENGTH = 30
const ROWS_NAMED = 5

export function useTable(config: JsonObject): TableEditing {
  const session = useSession()
  const { index } = useScope()
  const table = useMemo(() => tableAsWritten(config), [config])
  return {
    table,
    change: ({ inputs, outputs, rows }) =>
      session.edit((file) => updateNode(file, index, { config: { ...config, inputs, outputs, rows } })),
  }
}

export function useSampleMatch(table: Table): SampleMatch {
  const data = useData()
  return useMemo(() => {
    const given = table.inputs.flatMap(({ label, type, value: source }) => {
      const result = preview(source, 'value', data)
      if (result?.type !== 'value') return []
      const subject = subjectOf(result.value, type)
      return subject === undefined ? [] : { subject, text: `${label} ${abridge(result.value, VALUE_LENGTH)}` }
    })
    if (given.length === 0 || given.length < table.inputs.length) {
      return { rows: new Set(), summary: 'A row is a rule: where all its conditions hold, it gives its results.' }
    }
    const subjects = given.map(({ subject }) => subject)
    const rows = matchingRules(table, subjects).map(({ row }) => row)
    const numbers = rows.slice(0, ROWS_NAMED).map((row) => row + 1)
    const named = `${rows.length > 1 ? 'rows' : 'row'} ${numbers.join(', ')}${rows.length > ROWS_NAMED ? ' and more' : ''}`
    const values = given.map(({ text }) => text).join(', ')
    const summary = `The ${data.isFromRun ? 'test' : 'example'} (${values}) matches ${rows.length > 0 ? named : 'no row'}.`
    return { rows: new Set(rows), summary }
  }, [table, data])
}
