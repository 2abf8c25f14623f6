// The changes to a Table's rows, row by row. Cells are compared by column, so moving a column changes no row.
import { diffArrays } from 'diff'
import { limits } from '../../limits'
import { headingsOf, type Table, tableAsWritten, tableSchema } from '../../nodes/table/config'
import type { JsonObject } from '../../value'
import { diffSettings, type SettingChange } from './settings'

export function diffTable(before: JsonObject | undefined, after: JsonObject | undefined): SettingChange[] {
  const withoutRows = (config: JsonObject | undefined): JsonObject | undefined => config && { ...config, rows: [] }
  const settings = diffSettings('table', tableSchema, withoutRows(before), withoutRows(after))
  const rows = diffRows(tableAsWritten(before ?? {}), tableAsWritten(after ?? {}))
  const { entriesAtOnce } = limits.diff
  const rest = `${rows.length - entriesAtOnce} more rows differ. Export both tables to compare them all.`
  const more: SettingChange = { label: 'Further rows', before: null, after: rest, form: 'plain' }
  return [
    ...settings.filter(({ label }) => label !== 'Rows'),
    ...rows.slice(0, entriesAtOnce),
    ...(rows.length > entriesAtOnce ? [more] : []),
  ]
}

function diffRows(before: Table, after: Table): SettingChange[] {
  const [oldHeadings, newHeadings] = [headingsOf(before), headingsOf(after)]
  // A heading that stands where one that is gone stood was renamed.
  const renamed = oldHeadings.map((heading, column) => {
    const successor = newHeadings[column]
    const isRenamed = !newHeadings.includes(heading) && successor !== undefined && !oldHeadings.includes(successor)
    return isRenamed && before.inputs.length === after.inputs.length ? successor : heading
  })
  const order = [...new Set([...newHeadings, ...renamed])]
  const [old, now] = [linesOf(before, renamed, order), linesOf(after, newHeadings, order)]
  const parts = diffArrays(old, now, { maxEditLength: limits.diff.editsMarked }) ?? [
    { value: old, removed: true, added: false },
    { value: now, removed: false, added: true },
  ]

  const changes: SettingChange[] = []
  let [oldRow, newRow] = [0, 0]
  for (const [index, { value, added, removed }] of parts.entries()) {
    // Rows that are removed where others are added have changed.
    const replaced = added && parts[index - 1]?.removed ? (parts[index - 1]?.value ?? []) : []
    const replacing = removed && parts[index + 1]?.added ? (parts[index + 1]?.value.length ?? 0) : 0
    for (const [offset, line] of value.entries()) {
      const was = replaced[offset] ?? null
      if (added && was !== line) {
        changes.push({ label: `Row ${newRow + offset + 1}`, before: was, after: line, form: 'plain' })
      } else if (removed && offset >= replacing) {
        changes.push({ label: `Former row ${oldRow + offset + 1}`, before: line, after: null, form: 'plain' })
      }
    }
    if (!added) oldRow += value.length
    if (!removed) newRow += value.length
  }
  return changes
}

/** Such as `Amount: > 1000 · Department: Sales → approver: cfo@example.com`. Empty cells are left out. */
function linesOf({ inputs, rows }: Table, headings: string[], order: string[]): string[] {
  const columns = headings
    .map((heading, column) => ({ heading, column }))
    .sort((left, right) => order.indexOf(left.heading) - order.indexOf(right.heading))
  const describe = (row: string[], isInput: boolean): string =>
    columns
      .filter(({ column }) => column < inputs.length === isInput && row[column])
      .map(({ heading, column }) => `${heading}: ${row[column]}`)
      .join(' · ')
  return rows.map((row) => `${describe(row, true) || 'Anything'} → ${describe(row, false) || 'nothing'}`)
}
