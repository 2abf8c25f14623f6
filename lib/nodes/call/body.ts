// Turns the value of an Action's body into what is sent.
import { isObject, type Json, type JsonObject, typeOf, writeJson } from '../../value'
import { StepFailure } from '../failure'
import type { FileValue } from '../form/schema'
import type { HttpWork, Part } from '../work'
import type { BodyType, Member, Writing } from './operation'
import { asText, joinPairs, toPairs, USUAL, unescaped } from './styles'

export interface BodyTerms {
  as: BodyType
  mediaType?: string
  fields?: Member[]
}

export type Payload = Pick<HttpWork, 'body' | 'parts' | 'file'> & { mediaType?: string }

export function toPayload(value: Json, { as, mediaType, fields = [] }: BodyTerms): Payload {
  const described = (name: string): Member | undefined => fields.find((field) => field.name === name)
  switch (as) {
    case 'json':
      return { body: value, mediaType }
    case 'text':
      if (typeof value !== 'string') throw misfit('a text', value)
      return { body: value, mediaType: mediaType ?? 'text/plain; charset=utf-8' }
    case 'file':
      if (!isFile(value)) throw misfit('a file', value)
      return { file: value, mediaType: mediaType ?? value.type }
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
    return toPairs(name, value, writing, unescaped).map(([key, text]) => ({ name: key, text }))
  }
  if (Array.isArray(value)) return value.flatMap((item) => toParts(name, item, member))
  if (isObject(value)) return [{ name, text: writeJson(value), mediaType: member?.mediaType ?? 'application/json' }]
  return [{ name, text: asText(value), ...(member?.mediaType && { mediaType: member.mediaType }) }]
}

function writingOf(member: Member | undefined): Writing | undefined {
  return member?.style && { style: member.style, explode: member.explode ?? member.style === 'form' }
}

export function isFile(value: Json): value is FileValue {
  if (!isObject(value) || Object.keys(value).length !== 4 || typeof value.size !== 'number') return false
  return [value.id, value.name, value.type].every((part) => typeof part === 'string')
}

function asFields(value: Json): JsonObject {
  if (!isObject(value)) throw misfit('an object', value)
  return value
}

function misfit(wanted: string, value: Json): StepFailure {
  const message = `Body: it must be ${wanted}, and this one is of type ${typeOf(value)}`
  return new StepFailure({ code: 'type_mismatch', message })
}
