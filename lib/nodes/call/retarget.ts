// Points an Action's config, as it is written, at something else to call.
import { isObject, type JsonObject } from '../../value'
import { blankEntry, readStructure, writeEntry } from './entries'
import { type Operation, settingOf } from './operation'

function without(config: JsonObject, names: string[]): JsonObject {
  return Object.fromEntries(Object.entries(config).filter(([name]) => !names.includes(name)))
}

/** Keeps the parameters and the body where this operation takes them too. */
export function withOperation(config: JsonObject, operation: Operation): JsonObject {
  if (config.operation === operation.id) return config
  const taken = operation.parameters.map((parameter) => settingOf(parameter, operation))
  const kept = Object.entries(isObject(config.parameters) ? config.parameters : {}).filter(([name]) =>
    taken.includes(name),
  )
  const body = bodyFor(operation, typeof config.body === 'string' ? config.body : '')
  return {
    ...without(config, ['method', 'url', 'parameters', 'body', 'bodyType', 'paging', 'repeatable']),
    operation: operation.id,
    ...(kept.length > 0 && { parameters: Object.fromEntries(kept) }),
    ...(body && { body }),
  }
}

function bodyFor({ body }: Operation, written: string): string | undefined {
  if (!body) return undefined
  const entry = readStructure(written, body)
  const isTaken = (name: string): boolean => body.fields?.some((field) => field.name === name) ?? false
  if (body.type === 'object' && entry?.kind === 'object' && [...entry.fields.keys()].every(isTaken)) return written
  const blank = blankEntry(body)
  return body.required && blank.kind !== 'text' ? writeEntry(blank, body) : undefined
}

export function withoutOperation(config: JsonObject): JsonObject {
  if (config.operation === undefined) return config
  return { ...without(config, ['operation', 'parameters', 'body', 'paging', 'repeatable']), method: 'GET', url: '' }
}

export function withConnection(config: JsonObject, connection: string | undefined): JsonObject {
  return connection ? { ...config, connection } : without(withoutOperation(config), ['connection'])
}

/** Replaces all that says what is sent. Retries and the time limit stay. */
export function withRequest(config: JsonObject, request: JsonObject): JsonObject {
  const replaced = [
    'connection',
    'operation',
    'parameters',
    'query',
    'headers',
    'body',
    'bodyType',
    'paging',
    'repeatable',
  ]
  return { ...without(config, replaced), ...request }
}

/** What is left of a URL after a connection's base URL. Undefined if it is not under it. */
export function pathUnder(baseUrl: string, url: string): string | undefined {
  const base = baseUrl.replace(/\/+$/, '')
  const rest = url.slice(base.length)
  return url.startsWith(base) && /^([/?]|$)/.test(rest) ? rest : undefined
}
