// How much somebody sees of a request that they can see at all.

import type { ShownForm } from '../../../engine'
import type { JsonObject } from '../../../value'
import type { Actor } from '../../auth/actor'
import type { Prisma } from '../../db/types'
import { ValueStore } from '../../db/value-store'
import { runtime } from '../../runtime/current'
import { forbidden } from '../errors'
import { canAuthor, isAdmin } from '../rights'
import type { RequestSummary } from './views'

export interface Sight {
  /** What steps fetched and computed, what others were shown and filled in, and the detail of errors. */
  seesStepData: boolean
  /** A task of theirs hides a field. They then see nothing that may have been worked out from it, the output included. */
  isRestricted: boolean
  seesInputField(name: string): boolean
}

/** The requests in which no field is kept from the actor. */
export function hidingNothingFrom(actor: Actor): Prisma.RequestWhereInput {
  return isAdmin(actor) ? {} : { tasks: { none: { assigneeId: actor.id, hidesFields: true } } }
}

export async function sightOf(
  actor: Actor,
  { id, requester }: Pick<RequestSummary, 'id' | 'requester'>,
): Promise<Sight> {
  const own = { requestId: id, assigneeId: actor.id }
  const isRestricted = !isAdmin(actor) && (await runtime().db.task.count({ where: { ...own, hidesFields: true } })) > 0
  if (!isRestricted) return { seesStepData: canAuthor(actor), isRestricted, seesInputField: () => true }
  const shown = await inputFieldsShownTo(actor, id)
  // With no task in the request's own workflow, a requester still sees what they submitted, and others nothing of it.
  return { seesStepData: false, isRestricted, seesInputField: (name) => shown?.has(name) ?? requester.id === actor.id }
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

export async function requireStepData(actor: Actor, request: RequestSummary): Promise<void> {
  if ((await sightOf(actor, request)).seesStepData) return
  throw forbidden(
    canAuthor(actor)
      ? 'Some fields of this request are hidden from you.'
      : 'Only authors and admins can see the data of a step.',
  )
}
