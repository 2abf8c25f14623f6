// Reads all the pages of a list. It gives the whole list or fails, and never a part of it.
import type { Paging } from '../../nodes/call/paging'
import { formatBytes, isEqual, isObject, type Json, type JsonObject, measure, own } from '../../value'
import type { OutboundCall } from '../outbound'
import { withParameter } from './credentials'
import { type GiveUp, giveUp } from './give-up'
import { nextLinkIn } from './link-header'

export type Reply = { status: number; headers: Record<string, string>; body: Json }

export interface Page {
  reply: Reply
  /** Where it came from, after any redirect. A relative link starts from there. */
  url: URL
}

/** Gives null for a 404 after the first page, which is how some services say that the pages have run out. */
export type PageReader = (call: OutboundCall, page: number) => Promise<Page | null>

export async function readPages(
  first: OutboundCall,
  paging: Paging,
  read: PageReader,
  maxBytes: number,
): Promise<JsonObject> {
  const pages: Json[][] = []
  const asked = new Set<string>()
  let size = 0
  let last: Reply | undefined
  let call: OutboundCall | undefined = paging.by === 'page' ? naming(first, paging, paging.first) : first

  while (call) {
    const page = await read(call, pages.length + 1)
    if (!page && paging.by === 'page') break
    if (!page) throw failed('The service does not have the next page that it named')
    const { reply, url } = page
    const items = itemsOf(reply, paging)
    // Numbered pages end with an empty one, which does not count.
    if (last && items.length === 0 && paging.by === 'page') break
    if (paging.by === 'page' && isEqual(items, pages.at(-1) ?? null))
      throw failed('The service gave the same page twice')
    if (pages.length === paging.maxPages) throw tooManyPages(paging)
    size += measure(items).size
    if (size > maxBytes) throw giveUp('value_too_large', `The pages together are larger than ${formatBytes(maxBytes)}`)

    pages.push(items)
    last = reply
    if (paging.by === 'page') {
      call = items.length > 0 ? naming(first, paging, paging.first + pages.length) : undefined
      continue
    }
    const next = nextOf(reply, paging)
    if (next === undefined) break
    // A feed says that it has nothing more by giving back the cursor that it was sent.
    if (paging.by === 'cursor' && items.length === 0 && String(next) === [...asked].at(-1)) break
    if (asked.has(String(next))) throw failed('The service named a page that had been read already')
    if (pages.length === paging.maxPages) throw tooManyPages(paging)
    asked.add(String(next))
    call = paging.by === 'cursor' ? naming(first, paging, next) : following(first, url, String(next))
  }
  return { ...last, items: pages.flat(), pages: pages.length }
}

function itemsOf({ body }: Reply, { items: place }: Paging): Json[] {
  const items = body === null ? null : readPlace(body, place)
  if (Array.isArray(items)) return items
  if (items === null) return []
  const keys = isObject(body) ? `The reply has: ${Object.keys(body).slice(0, 20).join(', ')}` : undefined
  throw giveUp(
    'paging_failed',
    place ? `A page has no list at "${place}"` : 'A page is not a list. Say where its list is',
    keys,
  )
}

function nextOf(
  { headers, body }: Reply,
  paging: Exclude<Paging, { by: 'page' }>,
): string | number | bigint | undefined {
  if (paging.by === 'link') {
    const link = nextLinkIn(headers.link ?? '')
    if (link === undefined) throw failed('The Link header cannot be read')
    return link ?? undefined
  }
  const next = readPlace(body, paging.next)
  if (next === undefined || next === null || next === '' || next === false) return undefined
  if (typeof next === 'object' || next === true) throw failed(`"${paging.next}" is neither a text nor a number`)
  return next
}

/** A key may have a dot in it, as `@odata.nextLink` has. In a list, -1 is the last item. */
function readPlace(value: Json | undefined, place: string): Json | undefined {
  if (place === '') return value
  if (isObject(value) && Object.hasOwn(value, place)) return value[place]
  const [key = '', ...rest] = place.split('.')
  if (Array.isArray(value)) return /^-?\d+$/.test(key) ? readPlace(value.at(Number(key)), rest.join('.')) : undefined
  return isObject(value) ? readPlace(own(value, key), rest.join('.')) : undefined
}

function naming(
  call: OutboundCall,
  paging: Extract<Paging, { parameter: string }>,
  value: string | number | bigint,
): OutboundCall {
  if (paging.in === 'query') return { ...call, url: withParameter(call.url, paging.parameter, String(value)) }
  if (!isObject(call.body)) throw failed('The body is not an object, so it cannot name a page')
  return { ...call, body: { ...call.body, [paging.parameter]: value } }
}

/** The call's headers go along, and they may hold a key. */
function following(first: OutboundCall, base: URL, next: string): OutboundCall {
  const { origin, username, password } = new URL(first.url)
  const url = URL.canParse(next, base.href) ? new URL(next, base) : undefined
  if (url?.origin !== origin) throw failed('The next page is on another host')
  return { ...first, url: Object.assign(url, { username, password }).href }
}

function tooManyPages({ maxPages }: Paging): GiveUp {
  return giveUp('too_many_pages', `There are more than ${maxPages} pages. Raise the limit, or ask for larger pages`)
}

function failed(message: string): GiveUp {
  return giveUp('paging_failed', message)
}
