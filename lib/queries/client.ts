// How the browser talks to the server: GET routes to read, server actions to change.
import type { ActionResult } from '../actions/result'
import type { ErrorBody } from '../server/services/errors'
import type { Page } from '../server/services/paging'
import { parseJson, writeJson } from '../value'

/** A value at the depth limit is wrapped in a reply. */
const REPLY_DEPTH = 200

export const UNREACHABLE: ErrorBody = {
  code: 'unreachable',
  message: 'The server cannot be reached. Check your connection and try again.',
}

/** Its message is fit to show. */
export class CallError extends Error {
  constructor(readonly body: ErrorBody) {
    super(body.message)
  }
}

export type Query = Record<string, string | number | null | undefined>

/** Reads from /api/v1, with integers exact. */
export async function getJson<Reply>(path: string, query: Query = {}, signal?: AbortSignal): Promise<Reply> {
  return call(withQuery(path, query), { signal })
}

/** Every page of a list, for what is searched or offered in the browser. */
export async function getAll<Item>(path: string, query: Query, signal: AbortSignal): Promise<Item[]> {
  const items: Item[] = []
  let after: string | null = null
  do {
    const page: Page<Item> = await getJson(path, { ...query, after }, signal)
    items.push(...page.items)
    after = page.next
  } while (after !== null)
  return items
}

function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).flatMap(([name, value]) =>
    value === null || value === undefined ? [] : [[name, String(value)]],
  )
  return `${path}?${new URLSearchParams(given)}`
}

export function postFile<Reply>(path: string, query: Query, file: Blob): Promise<Reply> {
  return call(withQuery(path, query), { method: 'POST', body: file })
}

/** For the few routes that take a sign-in from our own pages. */
export function postJson<Reply>(path: string, body: unknown, signal?: AbortSignal): Promise<Reply> {
  return call(path, { method: 'POST', body: writeJson(body), signal })
}

async function call<Reply>(path: string, init: RequestInit): Promise<Reply> {
  const response = await fetch(`/api/v1${path}`, init).catch(() => null)
  if (!response?.headers.get('content-type')?.includes('json')) throw new CallError(UNREACHABLE)

  const reply = parseJson(await response.text(), REPLY_DEPTH)
  if (!response.ok) throw new CallError((reply as unknown as { error: ErrorBody }).error)
  return reply as Reply
}

/** The value of a server action. Its refusal is thrown, as React Query's mutations expect. */
export async function unwrap<Value>(action: Promise<ActionResult<Value>>): Promise<Value> {
  const result = await action.catch(() => ({ ok: false as const, error: UNREACHABLE }))
  if (!result.ok) throw new CallError(result.error)
  return result.value
}

export function hasCode(error: unknown, code: string): boolean {
  return error instanceof CallError && error.body.code === code
}

/** The server, or its database, is away for now. */
export function isOutage(error: unknown): boolean {
  return hasCode(error, 'unreachable') || hasCode(error, 'unavailable')
}
