// Reads the rows of a table apart from the engine: through the models, an export would take most of its thread.

import { setImmediate as breathe, setTimeout as sleep } from 'node:timers/promises'
import sql, { join } from 'sql-template-tag'
import type { JsonObject } from '../../../value'
import type { Actor } from '../../auth/actor'
import { ValueStore } from '../../db/value-store'
import { runtime } from '../../runtime/current'
import { type Summarised, toRequestSummary } from '../requests/find'
import { hidesNothingFromSql } from '../requests/sight'
import { millisecondsOf, NEVER, readApart } from '../sql'
import type { TableRow } from './views'

/** The engine has the same thread, and a commit takes several of its turns. */
const ROWS_PER_TURN = 20
const LONG_MS = 5

type Times = 'createdAt' | 'updatedAt' | 'closedAt'

interface Row extends Omit<Summarised, Times | 'requester' | 'version'> {
  createdAt: number
  updatedAt: number
  closedAt: number | null
  requesterId: string
  email: string
  name: string
  workflowName: string
  input: string | null
}

/** Newest first, and one at a time, since the values of each may be large. */
export async function* readRows(actor: Actor, numbers: number[], withValues: boolean): AsyncIterable<TableRow> {
  if (numbers.length === 0) return
  const rows = await readApart<Row>(sql`
    SELECT r."id", r."number", r."workflowKey", r."versionNumber", r."status", r."isQueued", r."isWithdrawing",
      r."errorCode", r."errorNode", r."errorMessage", r."overrideReason", r."overrideNode",
      ${millisecondsOf(sql`r."createdAt"`)} AS "createdAt", ${millisecondsOf(sql`r."updatedAt"`)} AS "updatedAt",
      ${millisecondsOf(sql`r."closedAt"`)} AS "closedAt", r."requesterId", u."email", u."name", v."name" AS "workflowName",
      (SELECT d."input" FROM "RequestData" d
        WHERE d."requestId" = r."id" AND ${withValues ? hidesNothingFromSql(actor) : NEVER}) AS "input"
    FROM "Request" r JOIN "User" u ON u."id" = r."requesterId"
      JOIN "Version" v ON v."workflowKey" = r."workflowKey" AND v."number" = r."versionNumber"
    WHERE r."number" IN (${join(numbers)}) ORDER BY r."number" DESC`)

  for (const [index, row] of rows.entries()) {
    const startedAt = performance.now()
    const values = await valuesOf(row)
    const tookMs = performance.now() - startedAt
    if (values !== undefined) yield { ...toRequestSummary(asModel(row)), values }

    // A large value is parsed on this thread, so the engine then gets at least as long.
    if (tookMs > LONG_MS) await sleep(tookMs)
    else if (index % ROWS_PER_TURN === 0) await breathe()
  }
}

/** Undefined for a request that has been erased since its row was read. */
async function valuesOf({ id, input }: Row): Promise<JsonObject | null | undefined> {
  const { db } = runtime()
  try {
    return (await new ValueStore(id).read(db, [input]))[0] as JsonObject | null
  } catch (error) {
    // A purge replaces large values too.
    const now = await db.requestData.findUnique({ where: { requestId: id }, select: { input: true } })
    if (now?.input === input) throw error
    return now ? ((await new ValueStore(id).read(db, [now.input]))[0] as JsonObject) : undefined
  }
}

function asModel(row: Row): Summarised {
  return {
    ...row,
    isQueued: Boolean(row.isQueued),
    isWithdrawing: Boolean(row.isWithdrawing),
    createdAt: new Date(Number(row.createdAt)),
    updatedAt: new Date(Number(row.updatedAt)),
    closedAt: row.closedAt === null ? null : new Date(Number(row.closedAt)),
    requester: { id: row.requesterId, email: row.email, name: row.name },
    version: { name: row.workflowName },
  }
}
