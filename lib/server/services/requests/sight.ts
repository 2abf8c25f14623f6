// How much somebody sees of a request that they can see at all.

import sql, { type Sql } from 'sql-template-tag'
import type { ShownForm } from '../../../engine'
import type { JsonObject } from '../../../value'
import type { Actor } from '../../auth/actor'
import type { Prisma } from '../../db/types'
import { ValueStore } from '../../db/value-store'
import { runtime } from '../../runtime/current'
import { type Held, lacking, rightsOnEach } from '../access/held'
import { type Involvement, readInvolvement } from '../access/involvement'
import { forbidden } from '../errors'
import { isAdmin } from '../rights'
import { ALWAYS } from '../sql'

export interface Sight {
  viewerId: string
  /** On the request's workflow. */
  held: Held
  /** What was submitted, the output and what people wrote. Without it, they see only where the request stands. */
  seesValues: boolean
  /** What steps fetched and computed, what others were shown and filled in, and the detail of errors. */
  seesStepData: boolean
  seesHiddenNodes: boolean
  /** A field is kept from them. They then see nothing that may have been worked out from it, the output included. */
  isRestricted: boolean
  seesInputField(name: string): boolean
}

/** What is needed of a request's summary. */
export interface Sighted {
  id: string
  requester: { id: string }
  workflow: string
  version: number
}

/** The requests in which no field is kept from the actor. */
export function hidingNothingFrom(actor: Actor): Prisma.RequestWhereInput {
  return isAdmin(actor) ? {} : { tasks: { none: { assigneeId: actor.id, hidesFields: true } } }
}

/** The same, of a request `r`. */
export function hidesNothingFromSql(actor: Actor): Sql {
  if (isAdmin(actor)) return ALWAYS
  return sql`NOT EXISTS (
    SELECT 1 FROM "Task" t WHERE t."assigneeId" = ${actor.id} AND t."requestNumber" = r."number" AND t."hidesFields")`
}

export async function sightOf(actor: Actor, request: Sighted, involvement?: Involvement): Promise<Sight> {
  const { held, wasAsked, isKeptFromFields } = involvement ?? (await readInvolvement(actor, request))
  const isRequester = request.requester.id === actor.id
  const seesValues = held.has('data') || isRequester || wasAsked

  if (seesValues && (!isKeptFromFields || isAdmin(actor))) {
    const seesStepData = held.has('data') || (isRequester && held.has('edit') && (await editsAllCalled(actor, request)))
    const seesHiddenNodes = seesStepData || held.has('status')
    return {
      viewerId: actor.id,
      held,
      seesValues,
      seesStepData,
      seesHiddenNodes,
      isRestricted: false,
      seesInputField: () => true,
    }
  }
  const shown = seesValues ? await inputFieldsShownTo(actor, request.id) : undefined
  // With no task in the request's own workflow, a requester still sees what they submitted, and others nothing of it.
  const seesInputField = (name: string): boolean => shown?.has(name) ?? isRequester
  return {
    viewerId: actor.id,
    held,
    seesValues,
    seesStepData: false,
    seesHiddenNodes: held.has('status'),
    isRestricted: true,
    seesInputField,
  }
}

/** A test of theirs could then fetch the same. */
async function editsAllCalled(actor: Actor, request: Sighted): Promise<boolean> {
  const called = [...(await runtime().plans.get(request.workflow, request.version)).family().values()].slice(1)
  if (called.length === 0) return true
  const heldOn = await rightsOnEach(actor)
  return called.every(({ file }) => heldOn(file.key).has('edit'))
}

/** A task in a sub-workflow shows that workflow's input, and so counts for nothing here. */
async function inputFieldsShownTo({ id: assigneeId }: Actor, requestId: string): Promise<Set<string> | undefined> {
  const { db } = runtime()
  const rows = await db.$queryRaw<{ forms: string }[]>`
    SELECT DISTINCT t."forms" FROM "Task" t JOIN "Step" s ON s."requestId" = t."requestId" AND s."number" = t."step"
    WHERE t."requestId" = ${requestId} AND t."assigneeId" = ${assigneeId} AND s."within" IS NULL
      AND s."kind" <> 'trigger'`
  if (rows.length === 0) return undefined
  const columns = rows.map(({ forms }) => forms)
  const forms = ((await new ValueStore(requestId).read(db, columns)) as unknown as ShownForm[][]).flat()
  const names = forms
    .filter(({ isTrigger }) => isTrigger)
    .flatMap(({ fields, values }) => [...fields.map(({ name }) => name), ...Object.keys(values)])
  return new Set(names)
}

export function inputInSight(input: JsonObject, { seesInputField }: Sight): JsonObject {
  return Object.fromEntries(Object.entries(input).filter(([name]) => seesInputField(name)))
}

export async function requireStepData(actor: Actor, request: Sighted, deed = 'see the data of a step'): Promise<Sight> {
  const sight = await sightOf(actor, request)
  if (sight.seesStepData) return sight
  const isOnlyHidden = sight.held.has('data')
  throw isOnlyHidden ? forbidden('Some fields of this request are hidden from you.') : lacking('data', deed)
}
