// The rights that somebody holds on workflows. They are read for each call, so a change holds at once.

import sql, { type Sql } from 'sql-template-tag'

import { type Right, rightLook, rights } from '../../../rights'
import type { Actor, Role } from '../../auth/actor'
import { runtime } from '../../runtime/current'
import { forbidden } from '../errors'
import { canAuthor, reachesWorkflow } from '../rights'

export type Held = ReadonlySet<Right>

interface GrantRow {
  workflowKey: string
  right: Right
}

/** An admin holds all, on a workflow that does not exist too. */
export async function rightsOn(actor: Actor, workflow: string): Promise<Held> {
  if (needsNoGrants(actor)) return toHeld(actor, workflow, null)
  const query = sql`SELECT ${grantedTo(actor, sql`${workflow}`)} AS "granted"`
  const [row] = await runtime().backend.driver.read<{ granted: Granted }>(query)
  return toHeld(actor, workflow, row?.granted ?? null)
}

/** The rights that grants give, with commas between them. */
export type Granted = string | null

/** A column of `Granted`, so that rights are read in one statement with what they are needed for. */
export function grantedTo(actor: Actor, workflow: Sql): Sql {
  if (needsNoGrants(actor)) return sql`NULL`
  return sql`(SELECT string_agg(g."right", ',') FROM "Grant" g WHERE g."workflowKey" = ${workflow} AND ${isGrantTo(actor)})`
}

export function toHeld(actor: Actor, workflow: string, granted: Granted): Held {
  if (!reachesWorkflow(actor, workflow)) return new Set()
  return withinScope(actor, needsNoGrants(actor) ? rights : ((granted?.split(',') ?? []) as Right[]))
}

/** Like `rightsOn`, for a list. */
export async function rightsOnEach(actor: Actor): Promise<(workflow: string) => Held> {
  if (needsNoGrants(actor)) return () => withinScope(actor, rights)
  const byWorkflow = new Map<string, Right[]>()
  for (const { workflowKey, right } of await grantsTo(actor)) {
    byWorkflow.set(workflowKey, [...(byWorkflow.get(workflowKey) ?? []), right])
  }
  return (workflow) => withinScope(actor, byWorkflow.get(workflow) ?? [])
}

/** Their keys. Undefined stands for all, which is also what no filter is to Prisma. */
export async function workflowsWith(actor: Actor, wanted: Right): Promise<string[] | undefined> {
  if (!scopeAllows(actor, wanted)) return []
  if (needsNoGrants(actor)) return actor.key?.workflows ?? undefined
  const granted = (await grantsTo(actor)).filter(({ right }) => right === wanted)
  return [...new Set(granted.map(({ workflowKey }) => workflowKey))]
}

export async function holdsAnywhere(actor: Actor, right: Right): Promise<boolean> {
  return (await workflowsWith(actor, right))?.length !== 0
}

/** For a workflow that the actor is known to see. `deed` continues "To ", such as "cancel a request". */
export async function requireRight(actor: Actor, workflow: string, right: Right, deed: string): Promise<void> {
  if (!(await rightsOn(actor, workflow)).has(right)) throw lacking(right, deed)
}

/** As `workflowsWith`, but it refuses where there is none. */
export async function requireAnywhere(actor: Actor, right: Right, deed: string): Promise<string[] | undefined> {
  const keys = await workflowsWith(actor, right)
  if (keys?.length === 0) throw forbidden(`To ${deed}, you need the right "${rightLook[right].label}" on a workflow.`)
  return keys
}

export function lacking(right: Right, deed: string): Error {
  return forbidden(`To ${deed}, you need the right "${rightLook[right].label}" on the workflow.`)
}

export async function isEditor(actor: Actor): Promise<boolean> {
  return canAuthor(actor) || holdsAnywhere(actor, 'edit')
}

/** For what the editor reads and runs, whichever workflow is open in it. */
export async function requireEditor(actor: Actor): Promise<void> {
  if (!(await isEditor(actor))) throw forbidden('Only those who may edit a workflow can do this.')
}

async function grantsTo(actor: Actor): Promise<GrantRow[]> {
  const query = sql`SELECT g."workflowKey", g."right" FROM "Grant" g WHERE ${isGrantTo(actor)}`
  const rows = await runtime().backend.driver.read<GrantRow>(query)
  return rows.filter(({ workflowKey }) => reachesWorkflow(actor, workflowKey))
}

/** A narrow key has a lesser role than its owner, but draws on the owner's grants. */
export function ownRoleOf({ role, key }: Actor): Role {
  return key?.ownerRole ?? role
}

function needsNoGrants(actor: Actor): boolean {
  return ownRoleOf(actor) === 'admin'
}

/** Of a grant `g`. */
function isGrantTo(actor: Actor): Sql {
  const role = ownRoleOf(actor) === 'author' ? 'authors' : 'everybody'
  return sql`(g."subject" IN ('everybody', ${role}, ${`user:${actor.id}`})
    OR g."subject" IN (SELECT 'group:' || m."group" FROM "Membership" m WHERE m."userId" = ${actor.id}))`
}

function withinScope(actor: Actor, held: readonly Right[]): Held {
  return new Set(held.filter((right) => scopeAllows(actor, right)))
}

/** A key for one job does not also see everybody's requests. */
function scopeAllows({ key }: Actor, right: Right): boolean {
  if (key?.scope === 'start' || key?.scope === 'tasks') return right === 'start'
  return key?.scope !== 'author' || right === 'start' || right === 'edit' || right === 'publish'
}
