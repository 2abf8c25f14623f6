import type { Parameter } from '../nodes/call/operation'
import { bodyTypeOf } from './media-types'
import type { Place } from './place'
import type { Reading } from './reading'
import { withCredentialMarked } from './security'
import { writingOf } from './writing'

const LOCATIONS = ['path', 'query', 'header', 'cookie'] as const
/** The specification says to ignore the first three. The others belong to HTTP itself. */
const SET_ELSEWHERE = /^(accept|content-type|authorization|content-length|host|connection|transfer-encoding|expect)$/i

/** Those of the path, and over them the operation's own. In Swagger 2 they include the body. */
export function declaredParameters({ document, pathItem, operation }: Reading): Place[] {
  const byIdentity = new Map<string, Place>()
  for (const written of [pathItem, operation].flatMap((owner) => owner.at('parameters').items)) {
    const parameter = document.follow(written)
    if (!parameter) continue
    const [name, location] = [parameter.at('name').text, parameter.at('in').text]
    if (location && (name || location === 'body')) {
      byIdentity.set(`${location} ${location === 'header' ? name?.toLowerCase() : name}`, parameter)
    } else {
      document.omit.part(parameter, 'A parameter needs both "name" and "in".')
    }
  }
  return [...byIdentity.values()]
}

export function readParameters(reading: Reading, declared: Place[]): Parameter[] {
  const inPath = new Set([...reading.path.matchAll(/\{([^{}]+)\}/g)].map(([, name = '']) => name))
  const parameters = declared.flatMap((place) => readParameter(reading, place, inPath) ?? [])
  // A path cannot be called without a value for each of its gaps, described or not.
  const undeclared = [...inPath]
    .filter((name) => !parameters.some((parameter) => parameter.in === 'path' && parameter.name === name))
    .map((name): Parameter => ({ name, in: 'path', type: 'text', required: true, style: 'simple', explode: false }))
  return [...undeclared, ...parameters]
}

function readParameter(reading: Reading, place: Place, inPath: Set<string>): Parameter | undefined {
  const { document, types } = reading
  const [name = '', written] = [place.at('name').text, place.at('in').text]
  if (document.isSwagger && (written === 'body' || written === 'formData')) return undefined
  const location = LOCATIONS.find((known) => known === written)
  const refusal = location ? refusalOf(name, location, inPath) : `Parameters in "${written}" are not supported.`
  if (refusal) document.omit.part(place, refusal)
  if (refusal || !location) return undefined

  const [content] = place.at('content').members
  const type = types.of((content ?? place).at('schema').or(place), 'request')
  const isJson = content && bodyTypeOf(content.key) === 'json'
  const parameter: Parameter = {
    ...type,
    ...(isJson ? { style: 'json', explode: false } : writingOf(reading, place, location)),
    name,
    in: location,
    description: place.at('description').help ?? type.description,
    required: location === 'path' || (place.at('required').flag && !isSentAnyway(name, location)) || undefined,
  }
  return location === 'path' ? parameter : withCredentialMarked(reading, place, parameter, location)
}

function isSentAnyway(name: string, location: Parameter['in']): boolean {
  return location === 'header' && name.toLowerCase() === 'idempotency-key'
}

function refusalOf(name: string, location: Parameter['in'], inPath: Set<string>): string | undefined {
  if (location === 'path' && !inPath.has(name)) return 'This path parameter has no place in its path.'
  if (location === 'header' && SET_ELSEWHERE.test(name)) {
    return `The header ${name} is no parameter, since the call or its connection sets it.`
  }
  return undefined
}
