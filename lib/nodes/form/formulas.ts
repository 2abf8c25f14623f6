// The expressions of a form: what they read, and so in which order its fields are worked out.
import { type Expression, ExpressionError, findReferences, parseExpression, type Reference } from '../../expression'
import type { Field } from './schema'

export interface Parsed {
  expression?: Expression
  error?: ExpressionError
  references: Reference[]
}

const parsedByField = new WeakMap<Field, Map<string, Parsed>>()

export function parseFor(field: Field, source: string): Parsed {
  const known = parsedByField.get(field) ?? new Map<string, Parsed>()
  const parsed = known.get(source) ?? parse(source)
  parsedByField.set(field, known.set(source, parsed))
  return parsed
}

function parse(source: string): Parsed {
  try {
    const expression = parseExpression(source)
    return { expression, references: findReferences(expression) }
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error
    return { error, references: [] }
  }
}

/** What the browser has too. */
export function isOwnToForm({ root, path }: Reference, isInRow: boolean): boolean {
  return root === 'form' || (root === 'item' && isInRow) || (root === 'request' && path[0] === 'requester')
}

/** Such a default is worked out by the server, when the task is made. */
export function defaultReadsRequest(field: Field): boolean {
  if (field.default === undefined) return false
  return parseFor(field, field.default).references.some((read) => !isOwnToForm(read, false))
}

/** Each of a field's own expressions, by its path in the field. */
export function formulasOf(field: Field): [setting: string, source: string][] {
  const single = (['showIf', 'default', 'compute'] as const).map((setting) => [setting, field[setting]])
  const checks = (field.rules ?? []).map(({ check }, index) => [`rules.${index}.check`, check])
  return [...single, ...checks].filter((entry): entry is [string, string] => entry[1] !== undefined)
}

/** Rules are left out: they run once all the values are known. */
function namesReadBy(field: Field, root: 'form' | 'item'): string[] {
  const own = [field.showIf, field.default, field.compute]
    .flatMap((source) => (source === undefined ? [] : parseFor(field, source).references))
    .flatMap((read) => (read.root === root ? (read.path[0] ?? []) : []))
  return root === 'form' ? [...own, ...(field.fields ?? []).flatMap((inner) => namesReadBy(inner, root))] : own
}

export interface Ordering {
  /** Each field comes after its section, and after those that it reads. */
  steps: { field: Field; section?: Field }[]
  /** Fields that wait for each other, and so have no such order. */
  circles: Field[][]
}

const orderings = new WeakMap<Field[], Ordering>()

/** `root` is the name by which these fields read each other. */
export function orderOf(fields: Field[], root: 'form' | 'item'): Ordering {
  const known = orderings.get(fields)
  if (known) return known

  const byName = new Map(fields.map((field) => [field.name, field]))
  const sections = sectionsOf(fields)
  const ordering: Ordering = { steps: [], circles: [] }
  const seen = new Set<Field>()
  const trail: Field[] = []

  function visit(field: Field | undefined): void {
    if (!field) return
    if (trail.includes(field)) ordering.circles.push(trail.slice(trail.indexOf(field)))
    if (seen.has(field)) return
    seen.add(field)
    trail.push(field)
    visit(sections.get(field))
    for (const name of new Set(namesReadBy(field, root))) visit(byName.get(name))
    trail.pop()
    ordering.steps.push({ field, section: sections.get(field) })
  }

  for (const field of fields) visit(field)
  orderings.set(fields, ordering)
  return ordering
}

function sectionsOf(fields: Field[]): Map<Field, Field> {
  const sections = new Map<Field, Field>()
  let section: Field | undefined
  for (const field of fields) {
    if (field.type === 'section') section = field
    else if (section) sections.set(field, section)
  }
  return sections
}
