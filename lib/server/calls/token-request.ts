// One call to an OAuth 2 token endpoint (RFC 6749, sections 4.1.3, 4.4.2, 5 and 6).
import { v4 as randomId } from 'uuid'
import { z } from 'zod'
import { limits } from '../../limits'
import type { OAuth, Secrets } from '../../nodes/call/connection'
import type { WorkFailure } from '../../nodes/work'
import { type Json, writeJson } from '../../value'
import type { Outbound } from '../outbound'
import type { Token } from './connection-store'
import { GiveUp } from './give-up'

const NEVER = new AbortController().signal
const LONGEST_MARGIN_MS = 60_000

/** RFC 6749's own errors. Only these are passed on, since any other text could quote a secret. */
const advice = {
  invalid_client: 'Check the client ID and secret, and how they are sent',
  invalid_grant: 'The provider no longer accepts the code or the refresh token',
  invalid_request: 'Check the token URL and the extra parameters',
  invalid_scope: 'Check the scope',
  unauthorized_client: 'The provider does not let this client use this kind of OAuth',
  unsupported_grant_type: 'The provider does not offer this kind of OAuth',
}
const KNOWN_ERROR = new RegExp(`\\b(?:${Object.keys(advice).join('|')})\\b`)

type Reason = keyof typeof advice

export class TokenRefusal extends GiveUp {
  readonly reason: Reason | undefined

  constructor({ fault, retry, retryAfterMs }: Omit<WorkFailure, 'ok'>) {
    const reason = KNOWN_ERROR.exec(fault.detail ?? '')?.[0] as Reason | undefined
    const message = `No OAuth token could be had. ${fault.message}${reason ? ` (${reason}). ${advice[reason]}` : ''}`
    // The call that needed the token has not gone out, so a retry repeats nothing.
    const again = retry === 'never' ? 'never' : 'always'
    super({ ok: false, fault: { code: 'token_failed', message }, retry: again, retryAfterMs })
    this.reason = reason
  }
}

const tokenReply = z.object({
  access_token: z.string().regex(/^[\x21-\x7e]+$/),
  refresh_token: z.string().nullish(),
  expires_in: z.coerce.number().positive().optional().catch(undefined),
})

/** It runs to its end whatever becomes of the step, since a provider may have spent the refresh token. */
export async function requestToken(
  outbound: Outbound,
  { tokenUrl, clientId, clientAuth }: OAuth,
  { clientSecret }: Secrets,
  grant: Record<string, string>,
): Promise<Token> {
  const headers: Record<string, string> = {
    'Content-Type': 'application/x-www-form-urlencoded',
    Accept: 'application/json',
  }
  const form = new URLSearchParams(grant)
  if (clientSecret && clientAuth === 'basic') {
    const pair = [clientId, clientSecret].map((part) => encodeURIComponent(part)).join(':')
    headers.Authorization = `Basic ${Buffer.from(pair).toString('base64')}`
  } else {
    form.set('client_id', clientId)
    if (clientSecret) form.set('client_secret', clientSecret)
  }

  const askedAt = Date.now()
  const result = await outbound.send(
    { method: 'POST', url: tokenUrl, headers, body: form.toString(), followsRedirects: false },
    {
      idempotencyKey: randomId(),
      timeoutMs: limits.tokenRenewalMs,
      maxValueBytes: limits.valueBytes.min,
      signal: NEVER,
    },
  )
  if (!result.ok) throw new TokenRefusal(result)

  const { body } = result.value as { body: Json }
  const reply = tokenReply.safeParse(body).data
  if (!reply) {
    // Some providers refuse with a 200.
    const fault = { code: 'token_failed', message: 'The reply has no access_token', detail: writeJson(body) }
    throw new TokenRefusal({ fault, retry: 'never' })
  }
  const lifeMs = reply.expires_in && reply.expires_in * 1000
  return {
    accessToken: reply.access_token,
    refreshToken: reply.refresh_token || grant.refresh_token,
    renewAt: lifeMs && askedAt + lifeMs - Math.min(lifeMs / 10, LONGEST_MARGIN_MS),
  }
}
