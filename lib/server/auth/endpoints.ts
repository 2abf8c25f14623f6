// The calls under /api/auth: better-auth answers them, and this limits and records them.

import { z } from 'zod'
import { limits } from '../../limits'
import { networkOf } from '../client-address'
import { runtime } from '../runtime/current'
import { audit } from '../services/audit/record'
import { ServiceError, unauthenticated } from '../services/errors'
import { toRefusal } from '../services/refusal'
import { emailAddress } from '../services/users/find'
import { toActor } from './actor'
import { CLIENT_ADDRESS_HEADER } from './client-header'
import { identifyBySession } from './identify'
import { type Allowance, countTry, takeTryBack } from './tries'

/** These calls come from strangers, and carry no more than an email and two passwords. */
const MAX_BODY_BYTES = 16 * 1024

type Handler = (request: Request) => Promise<Response>

const passOn: Handler = (request) => runtime().auth.handler(request)

/** better-auth has many more, such as impersonation. Those would bypass the services' checks, so they stay shut. */
const handlers: Record<string, Handler> = {
  'POST /api/auth/sign-in/email': signIn,
  'POST /api/auth/change-password': changePassword,
  'POST /api/auth/sign-out': signOut,
  'GET /api/auth/get-session': passOn,
  'GET /api/auth/sign-on/start': passOn,
  'GET /api/auth/sign-on/callback': passOn,
}

export async function handleAuthCall(request: Request): Promise<Response> {
  const { method, headers, url } = request
  const handle = handlers[`${method} ${new URL(url).pathname}`]
  if (!handle) return new Response(null, { status: 404 })
  if (headers.has('transfer-encoding')) return new Response(null, { status: 411 })
  if (Number(headers.get('content-length')) > MAX_BODY_BYTES) return new Response(null, { status: 413 })
  // better-auth also reads forms, in which it could find another email than the one that is counted here.
  if (method === 'POST' && !/^application\/json(; ?charset=utf-8)?$/i.test(headers.get('content-type') ?? '')) {
    return new Response(null, { status: 415 })
  }
  try {
    return await handle(request)
  } catch (error) {
    const { status, body } = toRefusal(error)
    const wait = body.retryAfterSeconds ? { 'retry-after': String(body.retryAfterSeconds) } : undefined
    return Response.json(body, { status, headers: wait })
  }
}

async function signIn(request: Request): Promise<Response> {
  const body = await request
    .clone()
    .json()
    .catch(() => null)
  const email = z.object({ email: emailAddress }).safeParse(body).data?.email
  if (!email) throw new ServiceError(400, { code: 'invalid_email', message: 'This is not an email address.' })

  const response = await tryPassword(request, email)
  const { db } = runtime()
  const user = await db.user.findUnique({ where: { email } })
  const facts = { with: 'password', address: addressOf(request) }
  if (response.ok && user) await audit(db, toActor(user), { action: 'signed_in', facts })
  // What names no account is not kept: it may be a password.
  else await audit(db, { name: 'Unknown' }, { action: 'sign_in_refused', target: user?.email, facts })
  return response
}

async function changePassword(request: Request): Promise<Response> {
  const actor = await identifyBySession(request.headers)
  if (!actor) throw unauthenticated('You are signed out. Sign in again.')
  const response = await tryPassword(request, actor.email)
  if (response.ok) await audit(runtime().db, actor, { action: 'password_set', facts: { through: 'settings' } })
  return response
}

async function signOut(request: Request): Promise<Response> {
  const actor = await identifyBySession(request.headers)
  const response = await passOn(request)
  if (response.ok && actor) await audit(runtime().db, actor, { action: 'signed_out' })
  return response
}

async function tryPassword(request: Request, email: string): Promise<Response> {
  const { signOn } = runtime().config
  if (signOn?.isOnlyWay) {
    throw new ServiceError(403, {
      code: 'sign_on_only',
      message: `Passwords are switched off. Sign in with ${signOn.name}.`,
    })
  }
  const { perAddress, perAccountAndAddress, perAccount } = limits.passwordTries
  const address = networkOf(addressOf(request))
  const allowances: Allowance[] = [
    { name: `password from ${address}`, ...perAddress },
    { name: `password of ${email} from ${address}`, ...perAccountAndAddress },
    { name: `password of ${email}`, ...perAccount },
  ]
  await countTry(allowances)
  const response = await passOn(request)
  if (response.ok) await takeTryBack(allowances)
  return response
}

function addressOf({ headers }: Request): string {
  return headers.get(CLIENT_ADDRESS_HEADER) ?? ''
}
