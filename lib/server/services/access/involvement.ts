// What ties somebody to one request.
import sql, { type Sql } from 'sql-template-tag'
import type { Actor } from '../../auth/actor'
import { runtime } from '../../runtime/current'
import { type Granted, grantedTo, type Held, toHeld } from './held'

/** Apart from having started it. */
export interface Involvement {
  held: Held
  wasAsked: boolean
  /** One of their tasks hides a field. */
  isKeptFromFields: boolean
}

export interface InvolvementColumns {
  granted: Granted
  /** 1 if a task of the actor's hides fields, 0 if none does, and null if they have no task. */
  hiding: number | null
}

/** For a statement that reads the request anyway. */
export function involvementColumns(actor: Actor, workflow: Sql, requestNumber: Sql): Sql {
  return sql`${grantedTo(actor, workflow)} AS "granted",
    (SELECT max(CAST(t."hidesFields" AS INTEGER)) FROM "Task" t
      WHERE t."assigneeId" = ${actor.id} AND t."requestNumber" = ${requestNumber}) AS "hiding"`
}

export function toInvolvement(actor: Actor, workflow: string, { granted, hiding }: InvolvementColumns): Involvement {
  return { held: toHeld(actor, workflow, granted), wasAsked: hiding !== null, isKeptFromFields: hiding === 1 }
}

export async function readInvolvement(
  actor: Actor,
  { id, workflow }: { id: string; workflow: string },
): Promise<Involvement> {
  const number = sql`(SELECT "number" FROM "Request" WHERE "id" = ${id})`
  const query = sql`SELECT ${involvementColumns(actor, sql`${workflow}`, number)}`
  const [row] = await runtime().backend.driver.read<InvolvementColumns>(query)
  return toInvolvement(actor, workflow, row as InvolvementColumns)
}
