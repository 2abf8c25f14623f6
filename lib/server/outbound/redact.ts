// Services echo what they were sent, above all in errors. This takes it out again before an error is stored.
import { unescape as percentDecode } from 'node:querystring'
import { limits } from '../../limits'
import type { OutgoingRequest } from './request'

/** A long secret is looked for piece by piece, so that it is also found where the text cuts it off. */
const PIECE_LENGTH = 100
/** Enough to find a piece that starts in the part that is shown, even with every character escaped. */
export const QUOTE_SOURCE_LENGTH = limits.faultDetailLength + 20 * PIECE_LENGTH
/** A shorter value counts only as a word of its own: `page=1` must not hide a digit of every number. */
const DISTINCTIVE_LENGTH = 6
/** Some services take their key as a part of the path. */
export const PATH_KEY_LENGTH = 16
const MEDIA_HEADERS = ['accept', 'content-type']
/** An escape of a URL, JSON or HTML, or else a letter or digit, which is captured. */
const ESCAPE_OR_LETTER = /%(?:25)?[\da-f]{2}|\\u[\da-f]{4}|\\t|&#?[a-z\d]{1,8};|([a-z\d])/gi

type Span = [start: number, end: number]

/** A text's letters and digits, and where each stands. They are the same however the rest is escaped. */
interface Skeleton {
  letters: string
  positions: number[]
}

/** The start of a text, without the URLs' secrets and the headers' values of these requests. */
export function redact(text: string, requests: OutgoingRequest[], others: string[] = []): string {
  const source = text.slice(0, QUOTE_SOURCE_LENGTH)
  const isHidden = new Uint8Array(source.length)
  const skeleton = skeletonOf(source)
  for (const piece of new Set([...requests.flatMap(secretsOf), ...others].flatMap(piecesOf))) {
    for (const [start, end] of [...findExact(piece, source), ...findEscaped(piece, skeleton)])
      isHidden.fill(1, start, end)
  }

  let shown = ''
  let position = 0
  for (; position < Math.min(source.length, limits.faultDetailLength); position++) {
    if (shown.length >= limits.faultDetailLength) break
    if (!isHidden[position]) shown += source[position]
    else if (!isHidden[position - 1]) shown += '[hidden]'
  }
  return position < text.length ? `${shown}…` : shown
}

function secretsOf({ url, authorHeaders, idempotencyKey }: OutgoingRequest): string[] {
  const query = url.search.slice(1)
  const queryValues = query.split('&').map((pair) => pair.slice(pair.indexOf('=') + 1))
  const pathKeys = url.pathname.split('/').filter((segment) => segment.length >= PATH_KEY_LENGTH)
  const inUrl = [url.username, url.password, query, ...queryValues, ...pathKeys]
  const inHeaders = [...authorHeaders].flatMap(([name, value]) =>
    MEDIA_HEADERS.includes(name) ? [] : partsOfHeader(value),
  )
  return [...inUrl, ...inUrl.map((part) => percentDecode(part)), ...inHeaders, idempotencyKey]
}

/** The value, and what a service may pick out of it: a token after its scheme, one cookie, a Basic password. */
function partsOfHeader(value: string): string[] {
  const words = value.split(/[\s,;="]+/).filter((word) => word.length >= DISTINCTIVE_LENGTH)
  const [, scheme = '', credentials = ''] = /^\s*(\w+) +(\S+)\s*$/.exec(value) ?? []
  const basic = scheme.toLowerCase() === 'basic' ? Buffer.from(credentials, 'base64').toString() : ''
  const colon = basic.indexOf(':')
  return [value.trim(), ...words, credentials, basic.slice(0, Math.max(colon, 0)), basic.slice(colon + 1)]
}

/** The last piece overlaps the one before it, so that it is never short. */
function piecesOf(secret: string): string[] {
  return Array.from({ length: Math.ceil(secret.length / PIECE_LENGTH) }, (_, index) =>
    secret.slice(0, (index + 1) * PIECE_LENGTH).slice(-PIECE_LENGTH),
  )
}

function findExact(secret: string, source: string): Span[] {
  const spellings = new Set([secret, encodeURIComponent(secret.toWellFormed()), JSON.stringify(secret).slice(1, -1)])
  const spans = [...spellings].flatMap((spelling) => findAll(spelling, source))
  if (secret.length >= DISTINCTIVE_LENGTH) return spans
  return spans.filter(([start, end]) => !/[a-z\d]/i.test(source.charAt(start - 1) + source.charAt(end)))
}

function findEscaped(secret: string, { letters, positions }: Skeleton): Span[] {
  const wanted = skeletonOf(secret).letters
  if (wanted.length < DISTINCTIVE_LENGTH) return []
  return findAll(wanted, letters).map(([start, end]) => [
    positions[start] as number,
    (positions[end - 1] as number) + 1,
  ])
}

function skeletonOf(text: string): Skeleton {
  const matches = [...text.matchAll(ESCAPE_OR_LETTER)].filter(([, letter]) => letter)
  return {
    letters: matches.map(([letter]) => letter.toLowerCase()).join(''),
    positions: matches.map(({ index }) => index),
  }
}

function findAll(wanted: string, text: string): Span[] {
  const spans: Span[] = []
  for (let start = text.indexOf(wanted); start !== -1; start = text.indexOf(wanted, start + 1)) {
    spans.push([start, start + wanted.length])
  }
  return spans
}
