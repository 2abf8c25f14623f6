// The two addresses of single sign-on, as a plugin of better-auth, which makes the session and its cookie.

import type { BetterAuthPlugin, GenericEndpointContext } from 'better-auth'
import { createAuthEndpoint } from 'better-auth/api'
import { setSessionCookie } from 'better-auth/cookies'
import { limits } from '../../../limits'
import { toLocalPath } from '../../../local-path'
import type { SignOnRefusal } from '../../../sign-on-refusals'
import { networkOf } from '../../client-address'
import { tallyTry } from '../../db/tally'
import type { Db } from '../../db/types'
import { log } from '../../log'
import { audit } from '../../services/audit/record'
import { CLIENT_ADDRESS_HEADER } from '../client-header'
import { admit, NotAdmitted } from './admit'
import type { Identity } from './claims'
import { attemptSchema, Provider } from './provider'
import type { SignOnSettings } from './settings'

const ATTEMPT_COOKIE = 'sign_on'
/** A cookie holds 4 kB. */
const LONGEST_NEXT = 1000

export function signOnPlugin(db: Db, settings: SignOnSettings | undefined, publicUrl: string): BetterAuthPlugin {
  if (!settings) return { id: 'sign-on' }
  const provider = new Provider(settings, `${publicUrl}/api/auth/sign-on/callback`)
  return {
    id: 'sign-on',
    endpoints: {
      startSignOn: createAuthEndpoint('/sign-on/start', { method: 'GET' }, async (call) => {
        throw call.redirect(await start(call, provider))
      }),
      finishSignOn: createAuthEndpoint('/sign-on/callback', { method: 'GET' }, async (call) => {
        throw call.redirect(await finish(call, provider, db))
      }),
    },
  }
}

/** Gives where the browser goes next, as `finish` does. */
async function start(call: GenericEndpointContext, provider: Provider): Promise<string> {
  const wanted = toLocalPath(call.query?.next)
  const next = wanted.length > LONGEST_NEXT ? '/' : wanted
  try {
    const { url, attempt } = await provider.begin(next)
    const { name, attributes } = call.context.createAuthCookie(ATTEMPT_COOKIE, { maxAge: limits.signOn.attemptSeconds })
    await call.setSignedCookie(name, JSON.stringify(attempt), call.context.secret, attributes)
    return url
  } catch (error) {
    logFailure(error)
    return refusedPath('unreachable', next)
  }
}

async function finish(call: GenericEndpointContext, provider: Provider, db: Db): Promise<string> {
  const { name, attributes } = call.context.createAuthCookie(ATTEMPT_COOKIE)
  const kept = await call.getSignedCookie(name, call.context.secret)
  const attempt = kept ? attemptSchema.parse(JSON.parse(kept)) : undefined
  const { search, searchParams } = new URL((call.request as Request).url)
  if (!attempt || attempt.state !== searchParams.get('state')) return refusedPath('stale', attempt?.next)
  call.setCookie(name, '', { ...attributes, maxAge: 0 })

  const isDenied = searchParams.get('error') === 'access_denied'
  const identity = isDenied ? undefined : await provider.finish(search, attempt).catch(logFailure)
  const refusal = identity ? await signIn(call, db, provider.settings, identity) : isDenied ? 'denied' : 'failed'
  if (!refusal) return attempt.next
  await recordRefusal(call, db, refusal, identity?.email)
  return refusedPath(refusal, attempt.next)
}

/** Anybody can be refused, so one address cannot fill the log with it. */
async function recordRefusal(
  call: GenericEndpointContext,
  db: Db,
  reason: SignOnRefusal,
  target?: string,
): Promise<void> {
  const facts = factsOf(call)
  const { max, windowMs } = limits.passwordTries.perAddress
  const { count } = await tallyTry(db, `sign-ons refused to ${networkOf(facts.address)}`, windowMs)
  if (count <= max)
    await audit(db, { name: 'Unknown' }, { action: 'sign_in_refused', target, facts: { ...facts, reason } })
}

function factsOf(call: GenericEndpointContext): { with: string; address: string } {
  return { with: 'single sign-on', address: call.getHeader(CLIENT_ADDRESS_HEADER) ?? '' }
}

async function signIn(
  call: GenericEndpointContext,
  db: Db,
  settings: SignOnSettings,
  identity: Identity,
): Promise<SignOnRefusal | undefined> {
  try {
    const actor = await admit(db, settings, identity)
    const { internalAdapter } = call.context
    const session = await internalAdapter.createSession(actor.id, false, { isFromSignOn: true }, true)
    const user = await db.user.findUniqueOrThrow({ where: { id: actor.id } })
    await audit(db, actor, { action: 'signed_in', facts: factsOf(call) })
    await setSessionCookie(call, { session, user })
    return undefined
  } catch (error) {
    if (!(error instanceof NotAdmitted)) throw error
    return error.reason
  }
}

function refusedPath(refused: SignOnRefusal, next = '/'): string {
  return `/sign-in?${new URLSearchParams({ refused, next })}`
}

/** The library's words and the protocol's code. The error's cause may hold the tokens, so it is left out. */
function logFailure(failure: unknown): undefined {
  const { message, code, error: answer, cause } = failure as Error & { code?: string; error?: string }
  const because = cause instanceof Error ? cause.message : undefined
  log.warn({ problem: message, because, code, answer }, 'Single sign-on failed')
}
