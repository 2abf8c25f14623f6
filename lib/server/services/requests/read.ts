import type { JsonObject } from '../../../value'
import { outlineOf } from '../../../workflow/outline'
import type { Actor } from '../../auth/actor'
import { fromColumn } from '../../db/text'
import { ValueStore } from '../../db/value-store'
import { runtime } from '../../runtime/current'
import { notFound } from '../errors'
import { findVisibleRequest } from './find'
import { inputInSight, sightOf } from './sight'
import type { Blueprint, RequestView } from './views'

export async function getRequest(actor: Actor, id: string): Promise<RequestView> {
  const { db } = runtime()
  const request = await findVisibleRequest(actor, id)
  const data = await db.requestData.findUnique({ where: { requestId: id }, omit: { state: true } })
  if (!data) throw notFound('request')

  // It may have closed between the two reads, and an open request has no output.
  const [input, output = null] = await new ValueStore(id).read(db, [data.input, request.closedAt && data.output])
  const sight = await sightOf(actor, request)
  const detail = sight.seesStepData ? fromColumn<string>(data.errorDetail) : undefined
  return {
    ...request,
    error: request.error && { ...request.error, detail },
    input: inputInSight(input as JsonObject, sight),
    output: sight.isRestricted ? null : output,
  }
}

export async function getBlueprint(actor: Actor, id: string): Promise<Blueprint> {
  const { workflow, version } = await findVisibleRequest(actor, id)
  const plan = await runtime().plans.get(workflow, version)
  const called = [...plan.family()]
    .slice(1)
    .map(([label, { file }]) => [label, { ...outlineOf(file), name: file.name }])
  return { ...outlineOf(plan.file), fields: plan.fields, called: Object.fromEntries(called) }
}
