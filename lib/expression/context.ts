import { isObject, type Json } from '../value'
import { Budget } from './budget'
import type { Environment, RootName } from './environment'
import { describeType, ExpressionError, excerpt, quoteData } from './error'
import type { Span } from './tree'

const KEYS_SHOWN = 20

/** What one evaluation works with. The expressions of a template share one. */
export class Context {
  readonly budget: Budget
  readonly now: number
  /** The present values of arrow functions' parameters. */
  readonly slots: Json[] = []
  private readonly source: string
  private readonly environment: Environment
  private readonly roots = new Map<RootName, Json | undefined>()

  constructor(source: string, environment: Environment) {
    this.source = source
    this.environment = environment
    this.budget = new Budget(environment.maxSize, environment.meter)
    this.now = environment.now
  }

  readRoot(name: RootName): Json | undefined {
    if (!this.roots.has(name)) this.roots.set(name, this.environment.read(name))
    return this.roots.get(name)
  }

  quote({ start, end }: Span): string {
    return excerpt(this.source.slice(start, end).replace(/\s+/g, ' '))
  }

  /** Says where an error arose, unless a part further in has done so. */
  locate(error: unknown, span: Span): unknown {
    if (error instanceof ExpressionError && error.position === undefined) {
      error.message = `${this.quote(span)}: ${error.message}`
      error.position = span.start
    }
    return error
  }

  /** The error for a field, written at `span`, that `holder` lacks. */
  missing(span: Span, holder: Json, key?: Json): ExpressionError {
    const hasFields = typeof holder === 'object' && holder !== null
    const reason = hasFields ? '' : `: it is read from ${describeType(holder)}`
    const sought = key === undefined ? '' : `Looked for ${typeof key === 'string' ? quoteData(key) : key}. `
    return new ExpressionError('missing_field', `${this.quote(span)} is missing${reason}`, {
      position: span.start,
      detail: (sought + describeContents(holder)).trim() || undefined,
    })
  }
}

function describeContents(holder: Json): string {
  if (typeof holder === 'string' || Array.isArray(holder)) return `The length is ${holder.length}.`
  if (!isObject(holder)) return ''
  const keys = Object.keys(holder)
  if (keys.length === 0) return 'The object is empty.'
  const more = keys.length > KEYS_SHOWN ? ` and ${keys.length - KEYS_SHOWN} more` : ''
  return `The object has ${keys.slice(0, KEYS_SHOWN).map(quoteData).join(', ')}${more}.`
}
