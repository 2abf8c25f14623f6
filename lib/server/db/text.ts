// A text column holds neither U+0000 nor half a surrogate pair on every database.
import { parseJson, writeJson } from '../../value'

/** Stored values are wrapped in structures of our own, so they nest deeper than a value may. */
const STORED_DEPTH = 1000

/** For labels and messages, where such characters carry no meaning. */
export function toLabel(text: string): string {
  return text.toWellFormed().replaceAll('\0', '\uFFFD')
}

/** For whatever must come back exactly. */
export function toColumn(value: unknown): string | null {
  return value === undefined || value === null ? null : writeJson(value)
}

export function fromColumn<Value>(text: string): Value
export function fromColumn<Value>(text: string | null): Value | null
export function fromColumn<Value>(text: string | null): Value | null {
  return text === null ? null : (parseJson(text, STORED_DEPTH) as Value)
}
