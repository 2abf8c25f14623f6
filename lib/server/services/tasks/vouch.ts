import type { ShownForm } from '../../../engine'
import type { Field } from '../../../nodes/fields'
import { defaultReadsRequest } from '../../../nodes/form/formulas'
import { isObject, type JsonObject, own } from '../../../value'
import type { Actor } from '../../auth/actor'
import { fromColumn } from '../../db/text'
import { ValueStore } from '../../db/value-store'
import { runtime } from '../../runtime/current'
import { vouchAndHold } from '../requests/vouch'
import type { TaskRow } from './views'

interface Given {
  values?: JsonObject
  edits?: JsonObject
}

/** What an answer fills in and changes, with its files and people checked. The engine says why a closed task takes none. */
export async function vouchForAnswer(actor: Actor, task: TaskRow, { values, edits }: Given): Promise<Given> {
  if (task.status !== 'open' || !(values || edits)) return {}
  const { requestId } = task
  const [forms, prefill] = await new ValueStore(requestId).read(runtime().db, [task.forms, task.values])
  const fields = fromColumn<Field[]>(task.fields) ?? []
  const defaults = defaultsFromRequest(fields, isObject(prefill) && !task.sentBack ? prefill : {})
  return {
    values: values && (await vouchAndHold(actor, fields, { ...defaults, ...values }, requestId)),
    edits: edits && (await vouchAndHold(actor, editableFields(forms as unknown as ShownForm[]), edits, requestId)),
  }
}

/** They were worked out when the task was made. The form works out its other defaults itself. */
function defaultsFromRequest(fields: Field[], prefill: JsonObject): JsonObject {
  const names = fields.filter(defaultReadsRequest).map(({ name }) => name)
  return Object.fromEntries(
    names.filter((name) => Object.hasOwn(prefill, name)).map((name) => [name, own(prefill, name) ?? null]),
  )
}

/** Under the names that `edits` gives them. */
function editableFields(forms: ShownForm[]): Field[] {
  return forms.flatMap(({ node, isTrigger, fields, editable }) =>
    fields
      .filter(({ name }) => editable.includes(name))
      .map((field) => (isTrigger ? field : { ...field, name: `${node}.${field.name}` })),
  )
}
