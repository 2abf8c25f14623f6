// What every route under /api/v1 goes through: find the caller, run the handler, write its answer or its refusal.

import type { Access } from '../../key-scopes'
import type { Json } from '../../value'
import type { Actor } from '../auth/actor'
import { identifyByKey, identifyBySession } from '../auth/identify'
import { runtime } from '../runtime/current'
import { ServiceError, unauthenticated } from '../services/errors'
import { toRefusal } from '../services/refusal'
import { refuseIfOverloaded } from '../services/requests/overload'
import { requireAccess } from '../services/rights'
import { calledBy } from '../telemetry/caller'
import { readJsonBody } from './body'
import { fromNext, type Incoming } from './incoming'
import { json, Reply } from './reply'

export interface Call<Param extends string> {
  params: Record<Param, string>
  /** A parameter that is left empty counts as not given. */
  query: Record<string, string>
  request: Incoming
  idempotencyKey: string | undefined
  body(maxBytes?: number): Promise<Json>
}

export interface RouteHandler<Param extends string = string> {
  (request: Request, context: { params: Promise<Record<Param, string>> }): Promise<Response>
  /** The same, without Next. */
  answer(request: Incoming, params: Record<Param, string>): Promise<Reply | Response>
}

/**
 * The handler gives a Reply or a Response, a value to send as JSON, or nothing for 204. `access` says which keys get
 * this far: without it, only those that can do everything.
 */
export function route<Param extends string = never>(
  handle: (call: Call<Param> & { actor: Actor }) => Promise<unknown>,
  access: Access = 'full',
): RouteHandler<Param> {
  return routeBySecretUrl<Param>(async (call) => handle({ ...call, actor: await identify(call.request, access) }))
}

/** For starting a request. An overloaded server does not even look the caller up. */
export function routeToStart(handle: (call: Call<'key'> & { actor: Actor }) => Promise<unknown>): RouteHandler<'key'> {
  return routeBySecretUrl<'key'>(async (call) => {
    await refuseIfOverloaded(call.params.key)
    return handle({ ...call, actor: await identify(call.request, 'requests:start') })
  })
}

/** For what a page cannot do through a server action, since those run one at a time and cannot be called off. */
export function routeAlsoForPages<Param extends string = never>(
  handle: (call: Call<Param> & { actor: Actor }) => Promise<unknown>,
  access: Access = 'full',
): RouteHandler<Param> {
  return routeBySecretUrl<Param>(async (call) =>
    handle({ ...call, actor: await identify(call.request, access, isFromOwnPage(call.request)) }),
  )
}

/** A browser names the page's origin with every POST, and no page can make it name another. */
function isFromOwnPage({ headers }: Incoming): boolean {
  const origin = headers.get('origin') ?? ''
  return origin === runtime().config.publicUrl || (URL.canParse(origin) && new URL(origin).host === headers.get('host'))
}

/** For an address that is itself the credential, which its service must check. */
export function routeBySecretUrl<Param extends string>(
  handle: (call: Call<Param>) => Promise<unknown>,
): RouteHandler<Param> {
  async function answer(request: Incoming, params: Record<Param, string>): Promise<Reply | Response> {
    try {
      const call: Call<Param> = {
        params,
        query: Object.fromEntries([...new URLSearchParams(request.search)].filter(([, value]) => value !== '')),
        request,
        idempotencyKey: request.headers.get('idempotency-key') || undefined,
        body: (maxBytes = runtime().config.limits.valueBytes) => readJsonBody(request, maxBytes),
      }
      const given = await calledBy(request.headers.get('traceparent'), () => handle(call))
      if (given === undefined) return new Reply(204)
      return given instanceof Reply || given instanceof Response ? given : json(given)
    } catch (error) {
      const { status, body } = toRefusal(error)
      return json({ error: body }, status, {
        ...(status === 401 && { 'www-authenticate': 'Bearer' }),
        ...(body.retryAfterSeconds && { 'retry-after': String(body.retryAfterSeconds) }),
      })
    }
  }

  async function throughNext(request: Request, context: { params: Promise<Record<Param, string>> }): Promise<Response> {
    const reply = await answer(fromNext(request), await context.params)
    return reply instanceof Reply ? reply.toResponse() : reply
  }
  return Object.assign(throughNext, { answer })
}

async function identify({ headers, method }: Incoming, access: Access, takesCookie = method === 'GET'): Promise<Actor> {
  const key = /^Bearer +(.+)$/i.exec(headers.get('authorization') ?? '')?.[1]
  if (key !== undefined) {
    const owner = await identifyByKey(key)
    if (!owner) throw unauthenticated('This API key is not valid.')
    if ('expiredAt' in owner) {
      const message = `This API key expired at ${owner.expiredAt.toISOString()}. Make a new one under Settings.`
      throw new ServiceError(401, { code: 'key_expired', message })
    }
    requireAccess(owner, access)
    return owner
  }
  // A sign-in cookie only reads here, so that another site cannot make a browser change anything.
  const viewer = takesCookie ? await identifyBySession(new Headers({ cookie: headers.get('cookie') ?? '' })) : null
  if (!viewer) throw unauthenticated('Send an API key, as "Authorization: Bearer KEY".')
  return viewer
}
