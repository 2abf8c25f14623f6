import { z } from 'zod'
import { limits } from '../../limits'
import { toLabel } from '../db/text'
import { rowNumber } from './input'

export interface Page<Item> {
  items: Item[]
  /** Pass it as `after` for the following page. */
  next: string | null
}

const limit = z.coerce.number().int().min(limits.pageSize.min).max(limits.pageSize.max).default(limits.pageSize.default)

export const pagingByNumber = { limit, after: z.coerce.number().pipe(rowNumber).optional() }
export const pagingByText = { limit, after: z.string().transform(toLabel).optional() }

/** For a list that has no filters. */
export const pageByNumber = z.object(pagingByNumber)
export const pageByText = z.object(pagingByText)

/** `rows` were fetched with `take: limit + 1`, which tells whether there are more. */
export function toPage<Row, Item>(
  rows: Row[],
  limit: number,
  cursorOf: (row: Row) => string | number,
  toItem: (row: Row) => Item,
): Page<Item> {
  const last = rows.length > limit ? rows[limit - 1] : undefined
  return { items: rows.slice(0, limit).map(toItem), next: last === undefined ? null : String(cursorOf(last)) }
}
