// Calls as people read them.
import { formatBytes, type Json, type JsonObject, writeJson } from '../../value'
import type { FileValue } from '../form/schema'
import type { Part } from '../work'

export function describeFile({ name, size, type }: FileValue): string {
  return `${name} (${formatBytes(size)}, ${type})`
}

export function describePart(part: Part): string {
  return `${part.name}: ${'file' in part ? describeFile(part.file) : part.text}`
}

export function describeParameters(parameters: Json[]): string[] {
  return parameters.map((value, index) => `$${index + 1} = ${writeJson(value)}`)
}

/** In the shape of a call's output, which later steps rely on. Takes its config or its work. */
export function blankReplyOf(kind: string, { paging }: { paging?: unknown } = {}): JsonObject {
  if (kind === 'query') return { rows: [], count: 0 }
  return { status: 200, headers: {}, body: {}, ...(paging ? { items: [], pages: 1 } : {}) }
}
