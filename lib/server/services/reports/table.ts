// Requests as a table, with the fields of their form as columns.

import { counted } from '../../../counted'
import { limits } from '../../../limits'
import type { Field } from '../../../nodes/form/schema'
import { type Json, writeJson } from '../../../value'
import type { Actor } from '../../auth/actor'
import { runtime } from '../../runtime/current'
import { rightsOn } from '../access/held'
import { parseInput } from '../input'
import { type Page, pagingByNumber, toPage } from '../paging'
import { type RequestFilters, requestFilters } from '../requests/filters'
import { type Finder, finderOf } from '../requests/newest'
import { reachOf } from '../requests/reach'
import { readRows } from './rows'
import { reportScope, workflowsIn } from './scope'
import type { Columns, ReportedWorkflow, TableRow } from './views'

export const tablePaging = requestFilters.extend(pagingByNumber)

export const columnsQuery = reportScope.pick({ workflow: true, version: true })

export interface Table {
  fields(): Promise<Field[]>
  find: Finder
  read(numbers: number[]): AsyncIterable<TableRow>
}

export async function openTable(actor: Actor, filters: RequestFilters): Promise<Table> {
  const [workflow] = await workflowsIn(actor, filters)
  const reach = await reachOf(actor)
  const readable =
    filters.workflow !== undefined && (await rightsOn(actor, filters.workflow)).has('data') ? workflow : undefined
  return {
    fields: async () => (readable ? fieldsOf(readable, filters.version) : []),
    find: await finderOf({ workflows: reach.overseen }, filters, reach),
    read: (numbers) => readRows(actor, numbers, readable !== undefined),
  }
}

export async function getColumns(actor: Actor, query: unknown): Promise<Columns> {
  const table = await openTable(actor, parseInput(columnsQuery, query))
  return { fields: await table.fields() }
}

/** Those of one version or else of all, the latest first. */
async function fieldsOf({ key, versions }: ReportedWorkflow, only: number | undefined): Promise<Field[]> {
  const fields = new Map<string, Field>()
  for (let version = versions; version > 0; version--) {
    if (only !== undefined && version !== only) continue
    for (const field of (await runtime().plans.get(key, version)).fields)
      if (field.type !== 'section' && !fields.has(field.name)) fields.set(field.name, field)
  }
  return [...fields.values()]
}

/** Newest first. Long values are cut, so that a page stays small. */
export async function listTableRows(actor: Actor, query: unknown = {}): Promise<Page<TableRow>> {
  const { after, limit, ...filters } = parseInput(tablePaging, query)
  const { find, read } = await openTable(actor, filters)
  const page = toPage(await find(after, limit + 1), limit, String, Number)
  const items: TableRow[] = []
  for await (const { values, ...row } of read(page.items)) {
    const cut = values && Object.fromEntries(Object.entries(values).map(([name, value]) => [name, shortened(value)]))
    items.push({ ...row, values: cut })
  }
  return { items, next: page.next }
}

function shortened(value: Json): Json {
  const text = typeof value === 'string' ? value : writeJson(value)
  if (text.length <= limits.tableCellLength) return value
  return Array.isArray(value)
    ? counted(value.length, 'item')
    : `${text.slice(0, limits.tableCellLength).toWellFormed()}…`
}
