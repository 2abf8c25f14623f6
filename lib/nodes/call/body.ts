// Turns the value of an Action's body into what is sent.
import { isObject, type Json, type JsonObject, typeOf, writeJson } from '../../value'
import { StepFailure } from '../failure'
import { fileTypeFrom } from '../form/file-names'
import type { FileValue } from '../form/schema'
import type { HttpWork, Part } from '../work'
import type { BodyType, Member, Writing } from './operation'
import { asText, joinPairs, toPairs, USUAL } from './styles'

export interface BodyTerms {
  as: BodyType
  mediaType?: string
  fields?: Member[]
}

export type Payload = Pick<HttpWork, 'body' | 'isVerbatim' | 'parts' | 'file'> & { mediaType?: string }

export function toPayload(value: Json, { as, mediaType, fields = [] }: BodyTerms): Payload {
  const described = (name: string): Member | undefined => fields.find((field) => field.name === name)
  switch (as) {
    case 'json':
      return { body: value, mediaType }
    case 'text':
      if (typeof value !== 'string') throw misfit('a text', value)
      return { body: encodable(value), isVerbatim: true, mediaType: mediaType ?? 'text/plain; charset=utf-8' }
    case 'file':
      if (!isFile(value)) throw misfit('a file', value)
      return { file: value, mediaType: mediaType ?? fileTypeFrom(value.type) }
    case 'form': {
      const entries = Object.entries(asFields(value))
      if (entries.some(([, item]) => [item].flat().some(isFile))) {
        throw new StepFailure({
          code: 'type_mismatch',
          message: 'Body: a form cannot hold a file. Send it as multipart',
        })
      }
      const pairs = entries.flatMap(([name, item]) => toPairs(name, item, writingOf(described(name)) ?? USUAL))
      return { body: joinPairs(pairs), mediaType: mediaType ?? 'application/x-www-form-urlencoded' }
    }
    case 'multipart':
      return { parts: Object.entries(asFields(value)).flatMap(([name, item]) => toParts(name, item, described(name))) }
  }
}

function toParts(name: string, value: Json, member: Member | undefined): Part[] {
  if (value === null) return []
  if (isFile(value)) return [{ name, file: value }]
  const writing = writingOf(member)
  if (writing && ![value].flat().some(isFile)) {
    return toPairs(name, value, writing, encodable).map(([key, text]) => ({ name: key, text }))
  }
  if (Array.isArray(value)) return value.flatMap((item) => toParts(name, item, member))
  if (isObject(value)) return [{ name, text: writeJson(value), mediaType: member?.mediaType ?? 'application/json' }]
  return [{ name, text: encodable(asText(value)), ...(member?.mediaType && { mediaType: member.mediaType }) }]
}

function writingOf(member: Member | undefined): Writing | undefined {
  return member?.style && { ...member, style: member.style, explode: member.explode ?? member.style === 'form' }
}

export function isFile(value: Json): value is FileValue {
  if (!isObject(value) || Object.keys(value).length !== 4 || typeof value.size !== 'number') return false
  return [value.id, value.name, value.type].every((part) => typeof part === 'string')
}

/** UTF-8 would put another character in the place of half a pair, unseen. */
function encodable(text: string): string {
  if (text.isWellFormed()) return text
  throw new StepFailure({ code: 'type_mismatch', message: 'Body: only JSON can hold half of a surrogate pair' })
}

function asFields(value: Json): JsonObject {
  if (!isObject(value)) throw misfit('an object', value)
  return value
}

function misfit(wanted: string, value: Json): StepFailure {
  const message = `Body: it must be ${wanted}, and this one is of type ${typeOf(value)}`
  return new StepFailure({ code: 'type_mismatch', message })
}
