import type { ShownForm } from '../../../engine'
import type { Field } from '../../../nodes/fields'
import { fileIdsIn } from '../../../nodes/form/cells'
import { isObject, type Json, writeJson } from '../../../value'
import type { Actor } from '../../auth/actor'
import { fromColumn } from '../../db/text'
import { ValueStore } from '../../db/value-store'
import { runtime } from '../../runtime/current'
import { planOf } from '../requests/find'
import { getRequest } from '../requests/read'
import { sightOf } from '../requests/sight'

/** Of the files that a request holds, those in the values that the actor is shown. */
export async function filesInSight(actor: Actor, requestId: string): Promise<Set<string>> {
  const request = await getRequest(actor, requestId)
  const held = (await runtime().db.fileUse.findMany({ where: { requestId } })).map(({ fileId }) => fileId)
  if ((await sightOf(actor, request)).seesStepData) return new Set(held)

  const { fields } = await planOf(request)
  const shown = new Set([...fileIdsIn(fields, request.input), ...(await filesOnTasksOf(actor, requestId))])
  // No form describes the output. Someone from whom a field is hidden is not given it at all.
  const output = writeJson(request.output)
  return new Set(held.filter((id) => shown.has(id) || output.includes(`"id":"${id}"`)))
}

async function filesOnTasksOf(actor: Actor, requestId: string): Promise<string[]> {
  const { db } = runtime()
  const select = { fields: true, values: true, forms: true }
  const tasks = await db.task.findMany({ where: { requestId, assigneeId: actor.id }, select })
  const columns = tasks.flatMap(({ forms, values }) => [forms, values])
  const read: (Json | undefined)[] = await new ValueStore(requestId).read(db, columns)
  return tasks.flatMap((task, index) => {
    const [forms, values] = read.slice(2 * index)
    const earlier = (forms as unknown as ShownForm[]).flatMap((form) => fileIdsIn(form.fields, form.values))
    return isObject(values) ? [...earlier, ...fileIdsIn(fromColumn<Field[]>(task.fields) ?? [], values)] : earlier
  })
}
