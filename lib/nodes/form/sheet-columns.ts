// Which column of a spreadsheet fills which field of a form.
import { headingKey } from '../../sheet/headings'
import { SheetError } from '../../sheet/sheet'
import { type Field, holdsValue, isAlwaysGiven, labelOf } from './schema'

export interface Column {
  index: number
  heading: string
  field: Field
}

/** A field that no cell can fill. */
export interface Unfillable {
  label: string
  /** Continues the label. */
  reason: string
  /** No request can start without it. */
  isNeeded: boolean
}

function whyUnfillable({ type, compute }: Field): string | undefined {
  if (compute !== undefined) return 'is worked out from other fields'
  if (type === 'file') return 'takes a file, which a cell cannot hold'
  return type === 'lines' ? 'has rows of its own, which a cell cannot hold' : undefined
}

export function fillableIn(form: Field[]): Field[] {
  return form.filter((field) => holdsValue(field) && !whyUnfillable(field))
}

export function unfillableIn(form: Field[]): Unfillable[] {
  return form.flatMap((field) => {
    const reason = whyUnfillable(field)
    return reason ? { label: labelOf(field), reason, isNeeded: mustBeGiven(field, form) } : []
  })
}

function mustBeGiven(field: Field, form: Field[]): boolean {
  const required = field.required || (field.type === 'lines' && (field.min ?? 0) > 0)
  const fillsItself = field.compute !== undefined || field.default !== undefined || field.type === 'boolean'
  const asked = { ...field, required }
  return !fillsItself && isAlwaysGiven(asked, form.with(form.indexOf(field), asked))
}

/** A field's exact name settles it. Otherwise a heading is a name or a label, however it is spelled. */
export function fieldsUnder(heading: string, fillable: Field[]): Field[] {
  const named = fillable.find(({ name }) => name === heading)
  if (named) return [named]
  const key = headingKey(heading)
  const matches = fillable.filter((field) => [field.name, labelOf(field)].some((text) => headingKey(text) === key))
  return key ? matches : []
}

/** A field goes by its label, unless that could mean another. */
export function templateHeadings(form: Field[]): string[] {
  const fillable = fillableIn(form)
  return fillable.map((field) => {
    const [match, other] = fieldsUnder(labelOf(field), fillable)
    return match === field && !other ? labelOf(field) : field.name
  })
}

/** A form with no fields takes any object, so there each column is a text under its heading. */
export function matchColumns(headings: string[], form: Field[]): Column[] {
  const fillable = fillableIn(form)
  const columns = headings.flatMap((heading, index): Column[] => {
    if (form.length === 0) return [{ index, heading, field: { name: heading, type: 'text', required: false } }]
    const [field, other] = fieldsUnder(heading, fillable)
    if (field && other) {
      throw new SheetError(`The heading "${heading}" fits two fields. Write "${field.name}" or "${other.name}".`)
    }
    return field ? [{ index, heading, field }] : []
  })
  for (const column of columns) {
    const first = columns.find(({ field }) => field.name === column.field.name)
    if (first && first !== column) {
      const both = `The columns "${first.heading}" and "${column.heading}"`
      throw new SheetError(`${both} both fill ${labelOf(column.field)}. Remove or rename one.`)
    }
  }
  requireColumns(columns, form)
  return columns
}

function requireColumns(columns: Column[], form: Field[]): void {
  const quoted = (fields: Field[]): string => fields.map((field) => `"${labelOf(field)}"`).join(', ')
  const fillable = fillableIn(form)
  if (columns.length === 0) throw new SheetError(`No heading names a field. The form has ${quoted(fillable)}.`)
  const missing = fillable.filter((field) => mustBeGiven(field, form) && !columns.some((each) => each.field === field))
  if (missing.length > 0)
    throw new SheetError(`The file has no column for ${quoted(missing)}, which the form requires.`)
}
