import type { JsonObject } from '../../../value'
import { type Outline, outlineOf } from '../../../workflow/outline'
import type { Plan } from '../../../workflow/plan'
import { shownFamilyOf, veiledOutlineOf } from '../../../workflow/veil'
import type { Actor } from '../../auth/actor'
import { erasureTimeOf } from '../../db/retention'
import { fromColumn } from '../../db/text'
import { ValueStore } from '../../db/value-store'
import { runtime } from '../../runtime/current'
import { type FoundRequest, findVisibleRequest, findVisibleRow, planOf, toRequestSummary } from './find'
import { inputInSight, sightOf } from './sight'
import { veilOf } from './veil'
import type { Blueprint, RequestView } from './views'

export async function getRequest(actor: Actor, id: string): Promise<RequestView> {
  return toRequestView(actor, await findVisibleRow(actor, id))
}

export async function toRequestView(actor: Actor, row: FoundRequest): Promise<RequestView> {
  const request = toRequestSummary(row)
  const [input, output = null] = await new ValueStore(row.id).read(runtime().db, [row.input, row.output])
  const sight = await sightOf(actor, request, row.involvement)
  const detail = sight.seesStepData ? fromColumn<string>(row.errorDetail) : undefined
  const told = request.error || request.override ? (await veilOf(request, sight)).overRequest(request) : request
  return {
    ...told,
    error: told.error && { ...told.error, detail },
    input: inputInSight(input as JsonObject, sight),
    output: sight.isRestricted ? null : output,
    expiresAt: row.expiresAt?.toISOString() ?? null,
    erasesAt: erasureTimeOf(row.closedAt, row.daysKept),
    traceId: row.traceParent?.split('-')[1] ?? null,
  }
}

export async function getBlueprint(actor: Actor, id: string): Promise<Blueprint> {
  const request = await findVisibleRequest(actor, id)
  const plan = await planOf(request)
  const { seesHiddenNodes, seesInputField } = await sightOf(actor, request)
  const draw = (drawn: Plan): Outline => (seesHiddenNodes ? outlineOf(drawn.file) : veiledOutlineOf(drawn))
  const called = [...(seesHiddenNodes ? plan.family() : shownFamilyOf(plan))]
    .slice(1)
    .map(([label, child]) => [label, { ...draw(child), name: child.file.name }])
  const fields = plan.fields.filter(({ name }) => seesInputField(name))
  return { ...draw(plan), fields, called: Object.fromEntries(called) }
}
