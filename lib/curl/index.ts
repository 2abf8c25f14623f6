// Turns a curl command into the settings of an Action.
import { writeKey } from '../expression/spelling'
import { plainText } from '../expression/text-form'
import { limits } from '../limits'
import type { BodyType } from '../nodes/call/operation'
import { httpMethods } from '../nodes/work'
import { isObject, type Json, JsonError, parseJson, writeJson } from '../value'
import { Credentials, type SignIn } from './credentials'
import { readOptions } from './options'
import { type CurlRequest, type Pair, splitAt, toRequest } from './request'
import { CurlError, splitCommand } from './words'

export { CurlError }

type PastedSettings = {
  method: string
  url: string
  query?: Record<string, string>
  headers?: Record<string, string>
  body?: string
  bodyType?: BodyType
}

export interface PastedCall {
  settings: PastedSettings
  /** The credentials that are left out, such as "the header Authorization". */
  credentials: string[]
  signIn?: SignIn
  /** What else is left out or changed. */
  notes: string[]
}

/** Every call sets these for itself. */
const SET_BY_THE_CALL =
  /^(accept-encoding|connection|content-length|expect|host|keep-alive|te|transfer-encoding|upgrade)$/i
const FORM_TYPE = 'application/x-www-form-urlencoded'

export function readCurl(command: string): PastedCall {
  if (command.length > limits.curlLength) {
    throw new CurlError(`The command is longer than ${limits.curlLength.toLocaleString('en')} characters.`)
  }
  const { words, notes: shellNotes } = splitCommand(command)
  const request = toRequest(readOptions(words))
  const { method, notes } = request
  if (!httpMethods.some((known) => known === method))
    throw new CurlError(`An Action cannot call with the method ${method}.`)
  if (!/^https?:/i.test(request.address)) throw new CurlError('The URL must start with https:// or http://.')

  const credentials = new Credentials()
  const { url, query } = targetOf(request, credentials)
  const contentType = request.headers.findLast(([name]) => name.toLowerCase() === 'content-type')?.[1]
  let body = bodyOf(request, contentType, credentials)
  if (body && (method === 'GET' || method === 'HEAD')) {
    notes.push(`The body is left out, since none can be sent with ${method}.`)
    body = undefined
  }
  const headers = headersOf(request, body ? body.contentType : contentType, credentials)
  const settings: PastedSettings = {
    method,
    url,
    ...(Object.keys(query).length > 0 && { query }),
    ...(Object.keys(headers).length > 0 && { headers }),
    ...(body && { body: toSource(body.value), ...(body.as !== 'json' && { bodyType: body.as }) }),
  }
  const { taken, signIn } = credentials
  return { settings, credentials: [...new Set(taken)], signIn, notes: [...new Set([...shellNotes, ...notes])] }
}

function targetOf(request: CurlRequest, credentials: Credentials): { url: string; query: Record<string, string> } {
  const [, scheme = '', userInUrl, rest = ''] = /^(\w+:\/\/)(?:([^/]*)@)?(.*)$/s.exec(request.address) ?? []
  const user = request.user ?? (userInUrl && (decoded(userInUrl.replaceAll('+', '%2B')) ?? userInUrl))
  if (user) credentials.takeUser(user)

  const kept = request.query.split('&').filter((written) => {
    const [name, value = ''] = splitAt(written, '=')
    return written !== '' && !credentials.isTakenFromQuery(decoded(name) ?? name, decoded(value) ?? value)
  })
  const pairs = pairsOf(kept)
  if (!pairs) return { url: plainText(`${scheme}${rest}?${kept.join('&')}`), query: {} }
  const rows = Object.entries(grouped(pairs)).map(([name, value]) => [
    name,
    typeof value === 'string' ? plainText(value) : `{{ ${toSource(value)} }}`,
  ])
  return { url: plainText(scheme + rest), query: Object.fromEntries(rows) }
}

function headersOf(
  request: CurlRequest,
  contentType: string | undefined,
  credentials: Credentials,
): Record<string, string> {
  const byName = new Map<string, Pair>()
  for (const [name, value] of credentials.withoutHeaders(request.headers)) {
    const [spelling = name, earlier] = byName.get(name.toLowerCase()) ?? []
    if (SET_BY_THE_CALL.test(name)) request.notes.push(`The header ${name} is left out, since every call sets its own.`)
    else byName.set(name.toLowerCase(), [spelling, earlier === undefined ? value : `${earlier}, ${value}`])
  }
  byName.delete('content-type')
  if (contentType) byName.set('content-type', ['Content-Type', contentType])
  return Object.fromEntries([...byName.values()].map(([name, value]) => [name, plainText(value)]))
}

/** `contentType` is set only where the type of the body does not already say it. */
interface Body {
  as: BodyType
  value: Json
  contentType?: string
}

function bodyOf(
  { data, parts, notes }: CurlRequest,
  given: string | undefined,
  credentials: Credentials,
): Body | undefined {
  const fieldsOf = (pairs: Pair[]): Json => grouped(pairs.filter(([name]) => !credentials.isTakenFromBody(name)))
  if (parts.length > 0) return { as: 'multipart', value: fieldsOf(parts) }
  if (data === undefined) return undefined

  const essence = given?.split(';')[0]?.trim().toLowerCase()
  const isJson = essence === undefined ? /^\s*[[{]/.test(data) : /[/+]json$/.test(essence)
  const json = isJson ? jsonOf(data) : undefined
  if (json !== undefined) {
    if (!essence) notes.push('The body is sent as JSON, though the command names no Content-Type.')
    const contentType = essence === 'application/json' ? undefined : given
    return { as: 'json', value: credentials.withoutFields(json), contentType }
  }
  if (isJson && essence) throw new CurlError('The body is not the JSON that its Content-Type says it is.')
  const pairs = (essence ?? FORM_TYPE) === FORM_TYPE ? pairsOf(data.split('&').filter(Boolean)) : undefined
  if (pairs) return { as: 'form', value: fieldsOf(pairs) }
  notes.push('The body is taken as one text. Check that it holds no credential.')
  return { as: 'text', value: data, contentType: given ?? FORM_TYPE }
}

function jsonOf(text: string): Json | undefined {
  try {
    return parseJson(text)
  } catch (error) {
    if (error instanceof JsonError) return undefined
    throw error
  }
}

function decoded(text: string): string | undefined {
  try {
    return decodeURIComponent(text.replaceAll('+', ' '))
  } catch {
    return undefined
  }
}

/** Undefined unless each is a name and a value, in UTF-8. */
function pairsOf(written: string[]): Pair[] | undefined {
  const pairs = written.map((pair) => splitAt(pair, '=').map((text) => (text === undefined ? text : decoded(text))))
  return pairs.every(([name, value]) => name && value !== undefined) ? (pairs as Pair[]) : undefined
}

/** A name that is repeated gets a list. */
function grouped(pairs: Pair[]): Record<string, string | string[]> {
  const byName = new Map<string, string[]>()
  for (const [name, value] of pairs) if (!byName.get(name)?.push(value)) byName.set(name, [value])
  return Object.fromEntries(
    [...byName].map(([name, values]) => [name, values.length > 1 ? values : (values[0] as string)]),
  )
}

function toSource(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(toSource).join(', ')}]`
  if (!isObject(value)) return writeJson(value)
  const members = Object.entries(value).map(([name, held]) => `${writeKey(name)}: ${toSource(held)}`)
  return members.length === 0 ? '{}' : `{ ${members.join(', ')} }`
}
