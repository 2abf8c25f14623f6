// What an operation's description suggests for its paging. The author sees it, and can change it.
import type { JsonObject } from '../../value'
import type { Operation, ValueType } from './operation'
import type { Paging } from './paging'

const nextNames = {
  url: /next.*(url|uri|link|href)|^(links?|paging)\.next$|^next$/i,
  cursor: /next.*(cursor|token)|cursor/i,
}
const parameterNames = { cursor: /cursor|(page|next|continuation)_?token|after$/i, page: /^page(_?(number|no))?$/i }

/** Where a reply has values of a type, outside its lists, as keys with dots between them. The nearest come first. */
export function placesIn(reply: ValueType | undefined, type: ValueType['type']): string[] {
  const found = (reply?.fields ?? []).map((field) => ({ place: field.name, field }))
  for (const { place, field } of found) {
    found.push(...(field.fields ?? []).map((inner) => ({ place: `${place}.${inner.name}`, field: inner })))
  }
  return found.filter(({ field }) => field.type === type).map(({ place }) => place)
}

/** Keeps what holds for every way of paging. */
export function startingPaging(by: Paging['by'], operation?: Operation, earlier: JsonObject = {}): JsonObject {
  const inQuery = operation?.parameters.filter((parameter) => parameter.in === 'query') ?? []
  const settings = {
    by,
    items: earlier.items ?? placesIn(operation?.reply, 'list')[0],
    maxPages: earlier.maxPages,
    next:
      (by === 'url' || by === 'cursor') &&
      placesIn(operation?.reply, 'text').find((place) => nextNames[by].test(place)),
    parameter: (by === 'cursor' || by === 'page') && inQuery.find(({ name }) => parameterNames[by].test(name))?.name,
  }
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value)) as JsonObject
}
