// Who does a task, and what its form asks.
import { fieldsSchema } from '../nodes/fields'
import { isAddress } from '../nodes/kinds/email'
import { type JsonObject, own } from '../value'
import { attributesOf, type EngineSettings } from './engine-settings'
import { bodyOf, type Element, type Extension, typeOf } from './model'
import { nameOf } from './names'
import { quote, type Sketch } from './sketch'

const FIELD_TYPES = { string: 'text', long: 'number', boolean: 'boolean', date: 'date', enum: 'choice' }
const FIELD_ATTRIBUTES = ['id', 'label', 'name', 'type', 'required']

/** Addresses and groups that an engine was given are taken as they are. Anything else is a hint to confirm. */
export function assigneesOf(
  sketch: Sketch,
  task: Element,
  settings: EngineSettings,
): { assignees: string[]; todo: string[] } {
  settings.unpack('assignmentDefinition')
  const listed = (name: string): string[] => settings.take(name)?.split(/\s*,\s*/) ?? []
  const [holders, users, groups] = [listed('assignee'), listed('candidateUsers'), listed('candidateGroups')]
  const isPlain = (name: string): boolean => /^[\p{L}\p{N}][\p{L}\p{N} _.@+-]*$/u.test(name)
  const arePeople = (names: string[]): boolean => names.every((name) => isPlain(name) && isAddress(name))

  if (holders.length > 0 && arePeople(holders)) return { assignees: holders, todo: [] }
  if (holders.length === 0 && users.length + groups.length > 0 && arePeople(users) && groups.every(isPlain)) {
    return { assignees: [...users, ...groups.map((group) => `group:${group}`)], todo: [] }
  }

  const lane = laneAround(sketch, task)
  const roles = (task.resources ?? [])
    .map((role) => nameOf(role.resourceRef) || bodyOf(role.resourceAssignmentExpression?.expression))
    .filter(Boolean)
  const hints = Object.entries({ assignee: holders, users, groups, role: roles, lane: lane ? [lane] : [] })
    .filter(([, names]) => names.length > 0)
    .map(([what, names]) => `the ${what} ${quote(names.join(', '))}`)
  if (hints.length === 0) return { assignees: [], todo: [] }
  const assignees = isPlain(lane) ? [`group:${lane.toLowerCase()}`] : []
  return {
    assignees,
    todo: [
      `${assignees.length > 0 ? 'Confirm' : 'Say'} who does this. The diagram has ${new Intl.ListFormat('en-GB').format(hints)}.`,
    ],
  }
}

function laneAround(sketch: Sketch, element: Element | undefined): string {
  return element ? nameOf(sketch.laneOf.get(element)) || laneAround(sketch, element.$parent) : ''
}

/** A form that is written into the diagram, if all of it translates. Otherwise it stays among the settings. */
export function fieldsOf(settings: EngineSettings): JsonObject[] {
  const forms = [...settings.extensions('formData'), ...settings.extensions('formProperty')]
  const fields = forms.flatMap((form) => (typeOf(form) === 'formData' ? (form.$children ?? []) : form)).map(fieldOf)
  if (!fields.every((field) => field !== undefined) || !fieldsSchema.safeParse(fields).success) return []
  for (const form of forms) settings.drop(form)
  return fields
}

function fieldOf(written: Extension): JsonObject | undefined {
  const attributes = attributesOf(written)
  const type = own(FIELD_TYPES, attributes.get('type') ?? 'string')
  const inside = (written.$children ?? []).flatMap((child) =>
    typeOf(child) === 'value' ? child : (child.$children ?? []),
  )
  const options = inside.filter((child) => typeOf(child) === 'value').map(({ id }) => String(id))
  const demands = inside.filter((child) => typeOf(child) === 'constraint' && child.name === 'required')
  const hasMore =
    inside.length > options.length + demands.length ||
    [...attributes.keys()].some((name) => !FIELD_ATTRIBUTES.includes(name))
  if (!type || hasMore) return undefined

  const label = attributes.get('label') ?? attributes.get('name')
  // A yes-or-no field always has a value, and ours would be required to be yes.
  const required = type !== 'boolean' && (demands.length > 0 || attributes.get('required') === 'true')
  return {
    name: attributes.get('id') ?? '',
    type,
    ...(label && { label }),
    ...(required && { required }),
    ...(type === 'choice' && { options }),
  }
}
