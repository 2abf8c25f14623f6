// Finds the operations of a description, and names them.
import { limits } from '../limits'
import { httpMethods } from '../nodes/work'
import { hashOf } from '../workflow/hash'
import type { Document } from './document'
import { DescriptionError } from './error'
import type { Place } from './place'
import type { Reading } from './reading'
import { ValueTypes } from './value-types'

export interface Found extends Reading {
  method: (typeof httpMethods)[number]
}

const OTHER_METHODS = ['options', 'trace', 'query']
const ID_LENGTH = 200
const INCOMING = 'This is a call that the service makes. A webhook trigger can receive it.'

export function findOperations(document: Document): Found[] {
  const { root, omit } = document
  const types = new ValueTypes(document)
  const found: Found[] = []
  for (const webhook of root.at('webhooks').or(root.at('x-webhooks')).members) omit.part(webhook, INCOMING)

  for (const entry of root.at('paths').members.filter(({ key }) => !key.startsWith('x-'))) {
    const path = entry.key.startsWith('/') ? entry.key : `/${entry.key}`
    const target = document.follow(entry)
    if (!target?.isObject) omit.whole(entry, 'What this path offers cannot be read.')
    // A reference may have operations beside it.
    const written = [...(target && target !== entry ? target.members : []), ...entry.members]
    for (const operation of new Map(written.map((place) => [place.key.toLowerCase(), place])).values()) {
      const method = methodOf(document, operation)
      if (!method) continue
      for (const callback of operation.at('callbacks').members) omit.part(callback, INCOMING)
      const pathItem = entry.at('parameters').exists ? entry : (target ?? entry)
      found.push({ document, types, pathItem, operation, path, method })
    }
    if (found.length > limits.description.operations) {
      const most = limits.description.operations.toLocaleString('en')
      throw new DescriptionError(
        `The description has more than ${most} operations. Cut it down to those that you need.`,
      )
    }
  }
  return found
}

function methodOf({ omit }: Document, place: Place): Found['method'] | undefined {
  const others = place.key === 'additionalOperations' ? place.members : OTHER_METHODS.includes(place.key) ? [place] : []
  for (const other of others) omit.whole(other, `An Action cannot call with the method ${other.key.toUpperCase()}.`)
  const method = httpMethods.find((known) => known === place.key.toUpperCase())
  if (!method || (place.isObject && !place.at('$ref').exists)) return method
  omit.whole(place, 'An operation must be an object, written in its place.')
  return undefined
}

/**
 * An `operationId` that is missing or shared gives way to the method and path. No id depends on the order in the file,
 * so importing a later edition never makes one mean another operation.
 */
export function namerOf(all: Found[]): (found: Found) => string {
  const claims = new Map<string, number>()
  for (const found of all) {
    for (const id of new Set([writtenId(found), routeId(found)])) claims.set(id, (claims.get(id) ?? 0) + 1)
  }
  return (found) => {
    const id = writtenId(found)
    return isUsable(id) && claims.get(id) === 1 ? id : routeId(found)
  }
}

function writtenId({ operation }: Found): string {
  return operation.at('operationId').text?.trim() ?? ''
}

function routeId({ method, path }: Found): string {
  const id = `${method} ${path}`
  return isUsable(id) ? id : `${method} ${hashOf(path)}`
}

/** It has to stand in a URL and in a text column. */
function isUsable(id: string): boolean {
  return id.length <= ID_LENGTH && !/^\.{0,2}$|[\p{Cc}\p{Cs}]/u.test(id)
}
