import { isObject, type Json, type JsonObject, own } from '../../value'
import { type Field, labelOf, mostOf } from './schema'
import { rowTitle } from './settle'

export interface Cell {
  path: string
  /** What a message about it starts with. */
  title: string
  /** Of several files, each is a cell. */
  value: Json
}

/** Goes through the values of one type of field, in rows too. What is of the wrong shape is left for `settleForm`. */
export function mapCells(
  fields: Field[],
  values: JsonObject,
  type: 'file' | 'person',
  change: (cell: Cell) => Json,
  row = { path: '', title: '' },
): JsonObject {
  const changed = fields.flatMap((field): [string, Json][] => {
    const value = own(values, field.name)
    const items = Array.isArray(value) ? value : undefined
    if (value === undefined || value === null || (items && items.length > mostOf(field))) return []
    if (field.type === type) {
      const place = { path: row.path + field.name, title: row.title + labelOf(field) }
      return [[field.name, items?.map((item) => change({ ...place, value: item })) ?? change({ ...place, value })]]
    }
    if (!field.fields || !items) return []
    const rows = items.map((item, index) => {
      const place = { path: `${field.name}.${index}.`, title: `${rowTitle(field, index)}: ` }
      return isObject(item) ? mapCells(field.fields ?? [], item, type, change, place) : item
    })
    return [[field.name, rows]]
  })
  return changed.length > 0 ? { ...values, ...Object.fromEntries(changed) } : values
}

export function cellsOf(fields: Field[], values: JsonObject, type: 'file' | 'person'): Cell[] {
  const cells: Cell[] = []
  mapCells(fields, values, type, (cell) => cells.push(cell))
  return cells
}

/** A file is named by its id, or by an object that has it. */
export function fileIdOf(value: Json): string {
  const id = isObject(value) ? own(value, 'id') : value
  return typeof id === 'string' ? id : ''
}

export function fileIdsIn(fields: Field[], values: JsonObject): string[] {
  return [...new Set(cellsOf(fields, values, 'file').map(({ value }) => fileIdOf(value)))]
}
