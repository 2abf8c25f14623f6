// How long closed requests are kept.
import sql, { type Sql } from 'sql-template-tag'
import { limits } from '../../limits'
import type { Transaction } from './types'

/** Stands for the installation among the workflows' keys. */
export const INSTALLATION = ''

const DAY_MS = 86_400_000

/** Days by workflow, where null keeps for good. A workflow that has no entry follows the installation. */
export type Retentions = ReadonlyMap<string, number | null>

export async function readRetentions(db: Transaction): Promise<Map<string, number | null>> {
  return new Map((await db.retention.findMany()).map(({ workflowKey, days }) => [workflowKey, days]))
}

function daysFor(retentions: Retentions, workflow: string): number | null {
  return retentions.get(retentions.has(workflow) ? workflow : INSTALLATION) ?? null
}

function keptMs(days: number): number {
  return Math.max(days * DAY_MS, limits.resultGraceMs)
}

/** As `daysFor`, in a query. A preview needs that one, for retentions that are not stored. */
export function daysKeptIn(workflow: Sql): Sql {
  return sql`(SELECT "days" FROM "Retention" WHERE "workflowKey" IN (${workflow}, ${INSTALLATION})
    ORDER BY "workflowKey" DESC LIMIT 1)`
}

export function erasureTimeOf(closedAt: Date | null, days: number | null): string | null {
  return closedAt === null || days === null ? null : new Date(closedAt.getTime() + keptMs(days)).toISOString()
}

export type Overdue = { workflowKey: string; closedAt: { lte: Date } }

/** The requests of a workflow that have been kept for long enough. Undefined if it keeps them for good. */
export function overdueIn(retentions: Retentions, workflowKey: string): Overdue | undefined {
  const days = daysFor(retentions, workflowKey)
  return days === null ? undefined : { workflowKey, closedAt: { lte: new Date(Date.now() - keptMs(days)) } }
}

/** The same, for each workflow that has a retention. */
export async function overdueUnder(db: Transaction, retentions: Retentions): Promise<Overdue[]> {
  if ([...retentions.values()].every((days) => days === null)) return []
  const workflows = await db.workflow.findMany({ select: { key: true } })
  return workflows.flatMap(({ key }) => overdueIn(retentions, key) ?? [])
}
