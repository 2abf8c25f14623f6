// A service may echo a connection's credentials in a good reply too, and that reply becomes a step's output.
import { isObject, type Json } from '../../value'

/** Taking a shorter one out would damage the data that happens to hold it. */
export const SHORTEST_SECRET = 8

const entities: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' }

/** As they are, and as a URL, JSON text or XML would hold them. */
export function spellingsOf(secrets: string[]): string[] {
  const spellings = secrets
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .flatMap((secret) => [
      secret,
      encodeURIComponent(secret.toWellFormed()),
      encodeURIComponent(secret.toWellFormed()).replace(/%../g, (code) => code.toLowerCase()),
      new URLSearchParams({ '': secret }).toString().slice(1),
      JSON.stringify(secret).slice(1, -1),
      secret.replaceAll('/', '\\/'),
      secret.replace(/[&<>"]/g, (character) => entities[character] as string),
    ])
  return [...new Set(spellings)].sort((left, right) => right.length - left.length)
}

export function scrubText(text: string, spellings: string[]): string {
  return spellings.reduce((rest, spelling) => rest.replaceAll(spelling, '[hidden]'), text)
}

export function scrub(value: Json, spellings: string[]): Json {
  if (spellings.length === 0) return value
  if (typeof value === 'string') return scrubText(value, spellings)
  if (typeof value === 'number' || typeof value === 'bigint')
    return spellings.includes(String(value)) ? '[hidden]' : value
  if (Array.isArray(value)) return value.map((item) => scrub(item, spellings))
  if (!isObject(value)) return value
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [scrubText(key, spellings), scrub(item, spellings)]),
  )
}
