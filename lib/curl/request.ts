// The request that curl would send.
import type { Option } from './options'
import { CurlError } from './words'

export type Pair = [name: string, value: string]

export interface CurlRequest {
  method: string
  /** Without its query. */
  address: string
  /** As it is sent, so encoded. */
  query: string
  headers: Pair[]
  data?: string
  parts: Pair[]
  /** As `name:password`. */
  user?: string
  notes: string[]
}

/** These are about what curl prints, or ask for what an Action does anyway. */
const OF_NO_CONSEQUENCE =
  /^(basic|compressed|fail|fail-with-body|globoff|http[\d.]+|include|location|no-buffer|no-progress-meter|progress-bar|show-error|silent|verbose|write-out)$/

const headerOptions = new Map([
  ['user-agent', 'User-Agent'],
  ['referer', 'Referer'],
  ['cookie', 'Cookie'],
])

export function splitAt(text: string, mark: string): [before: string, after: string | undefined] {
  const position = text.indexOf(mark)
  return position < 0 ? [text, undefined] : [text.slice(0, position), text.slice(position + 1)]
}

export function toRequest(options: Option[]): CurlRequest {
  const { urls, queries, data, headers, parts, notes, hasFile } = gather(options)
  const last = (name: string): string | undefined => options.findLast(([given]) => given === name)?.[1]
  const url = urls.find((one) => one.includes('://')) ?? urls[0]
  if (!url) throw new CurlError('The command has no URL.')
  if (urls.length > 1) notes.push('Only one URL is taken. Check that every value with a space in it is in quotes.')

  const [isInQuery, isJson] = [last('get') !== undefined, last('json') !== undefined]
  const [address, query = ''] = splitAt(splitAt(url, '#')[0], '?')
  const hasBody = !isInQuery && (data.length > 0 || parts.length > 0 || hasFile)
  const usual = last('head') !== undefined ? 'HEAD' : last('upload-file') ? 'PUT' : hasBody ? 'POST' : 'GET'
  for (const name of isJson ? ['Content-Type', 'Accept'] : []) {
    if (!headers.some(([given]) => given.toLowerCase() === name.toLowerCase())) headers.push([name, 'application/json'])
  }
  return {
    method: last('request')?.toUpperCase() ?? usual,
    address: /^[a-z][a-z\d+.-]*:\/\//i.test(address) ? address : `http://${address}`,
    query: [query, ...queries, ...(isInQuery ? data : [])].filter(Boolean).join('&'),
    headers,
    data: isInQuery || data.length === 0 ? undefined : data.join(isJson ? '' : '&'),
    parts,
    user: last('user'),
    notes,
  }
}

interface Gathered extends Pick<CurlRequest, 'headers' | 'parts' | 'notes'> {
  urls: string[]
  queries: string[]
  data: string[]
  hasFile: boolean
}

function gather(options: Option[]): Gathered {
  const found: Gathered = { urls: [], queries: [], data: [], headers: [], parts: [], notes: [], hasFile: false }
  for (const [name, value] of options) {
    const file = fileIn(name, value)
    const header = headerOptions.get(name)
    if (file !== undefined) {
      found.hasFile ||= name !== 'header' && name !== 'cookie'
      found.notes.push(`The file ${file} cannot be read from here. Put a value or a file of the request in its place.`)
      if (name === 'form') found.parts.push([splitAt(value, '=')[0], ''])
    } else if (name === 'url') found.urls.push(value)
    else if (name === 'url-query') found.queries.push(urlEncoded(value))
    else if (name === 'data-urlencode') found.data.push(urlEncoded(value))
    else if (/^(data(-raw|-binary|-ascii)?|json)$/.test(name)) found.data.push(value)
    else if (name === 'form' || name === 'form-string') found.parts.push(partOf(name, value, found.notes))
    else if (name === 'header') found.headers.push(...headerOf(value, found.notes))
    else if (header) found.headers.push([header, value])
    else if (name === 'oauth2-bearer') found.headers.push(['Authorization', `Bearer ${value}`])
    else if (!/^(request|user|get|head)$/.test(name) && !OF_NO_CONSEQUENCE.test(name)) {
      found.notes.push(`The option ${name.length > 1 ? '--' : '-'}${name} is not understood, and is left out.`)
    }
  }
  return found
}

function fileIn(name: string, value: string): string | undefined {
  if (name === 'upload-file' || (name === 'cookie' && !value.includes('='))) return value
  if (name === 'form') return /^[^=]*=[@<]"?([^;"]*)/.exec(value)?.[1]
  if (name === 'data-urlencode' || name === 'url-query') return /^[^=@]*@([^=]*)$/.exec(value)?.[1]
  return /^(data(-binary|-ascii)?|json|header)$/.test(name) && value.startsWith('@') ? value.slice(1) : undefined
}

function urlEncoded(value: string): string {
  const [name, content] = splitAt(value.toWellFormed(), '=')
  if (content === undefined) return encodeURIComponent(name)
  return (name && `${name}=`) + encodeURIComponent(content)
}

function partOf(option: string, value: string, notes: string[]): Pair {
  const [name, content = ''] = splitAt(value, '=')
  if (option === 'form-string') return [name, content]
  const [text = '', ...settings] = content.split(/;\s*(?:type|filename|headers|encoder)=/)
  if (settings.length > 0) notes.push(`The part "${name}" is sent as plain text, without the settings after its ";".`)
  return [name, /^"(.*)"$/s.exec(text)?.[1]?.replace(/\\(["\\])/g, '$1') ?? text]
}

/** `Name;` sends it empty, and `Name:` only keeps curl from sending its own. */
function headerOf(line: string, notes: string[]): Pair[] {
  const [name, value] = splitAt(line, ':')
  if (value !== undefined) return value.trim() ? [[name.trim(), value.trim()]] : []
  if (line.endsWith(';')) return [[line.slice(0, -1), '']]
  notes.push('A header without a colon is left out.')
  return []
}
