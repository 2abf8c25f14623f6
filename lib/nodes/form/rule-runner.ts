// Runs a form's expressions, on the form's values and its requester.
import { ExpressionError, evaluate, type Reference } from '../../expression'
import { limits } from '../../limits'
import { isObject, type Json, type JsonObject, own } from '../../value'
import { isOwnToForm, parseFor } from './formulas'
import { type Field, holdsList } from './schema'

/** What a form's own rules can know besides its values. */
export interface FormContext {
  now: number
  request: JsonObject
}

export type Result =
  | { type: 'value'; value: Json }
  /** It cannot do without a field that is still empty. */
  | { type: 'incomplete' }
  /** It reads what only the server has, such as a field that is hidden from this person. */
  | { type: 'unknown' }
  | { type: 'failed'; cause: string }

export class TooMuchWork extends Error {}

const FROM_EMPTY_VALUES = ['type_mismatch', 'missing_field', 'invalid_argument']

/** What expressions read where nothing is filled in. */
export function emptyValueOf(field: Field): Json {
  if (field.type === 'boolean') return false
  return holdsList(field) ? [] : null
}

export class RuleRunner {
  readonly #form: JsonObject
  readonly #request: JsonObject | undefined
  readonly #now: number
  readonly #meter = { spent: 0 }

  /** `form` fills up as the fields are worked out. */
  constructor(form: JsonObject, { now, request: { requester } }: FormContext) {
    this.#form = form
    this.#request = requester === undefined ? undefined : { requester }
    this.#now = now
  }

  run(field: Field, source: string, item: JsonObject | undefined): Result {
    const { expression, error, references } = parseFor(field, source)
    if (!expression) return { type: 'failed', cause: error?.message ?? '' }
    this.#spend(1 + references.length)
    const roots: Record<string, JsonObject | undefined> = { form: this.#form, item, request: this.#request }
    const valueAt = ({ root, path: [name] }: Reference): Json | undefined =>
      name === undefined ? roots[root] : own(roots[root] ?? {}, name)
    if (references.some((read) => !isOwnToForm(read, item !== undefined) || valueAt(read) === undefined)) {
      return { type: 'unknown' }
    }

    try {
      const environment = { now: this.#now, maxSize: limits.forms.computedBytes, meter: this.#meter }
      return { type: 'value', value: evaluate(expression, { ...environment, read: (root) => roots[root] }) }
    } catch (failure) {
      if (!(failure instanceof ExpressionError)) throw failure
      const lacksValue =
        FROM_EMPTY_VALUES.includes(failure.code) && references.some((read) => this.#hasGap(valueAt(read), source))
      return lacksValue ? { type: 'incomplete' } : { type: 'failed', cause: failure.message }
    }
  }

  /** Of rows, only the columns that the source names count. */
  #hasGap(value: Json | undefined, source: string): boolean {
    if (!Array.isArray(value)) return value === null
    this.#spend(value.length)
    const rows = value.filter(isObject)
    const named = Object.keys(rows[0] ?? {}).filter((name) => source.includes(name))
    return value.length === 0 || rows.some((row) => named.some((name) => row[name] === null))
  }

  #spend(units: number): void {
    this.#meter.spent += units
    if (this.#meter.spent > limits.forms.work) throw new TooMuchWork()
  }
}
