// One call to an OAuth 2 token endpoint (RFC 6749, sections 4.1.3, 4.4.2, 5 and 6).
import { v4 as randomId } from 'uuid'
import { z } from 'zod'
import { limits } from '../../limits'
import type { OAuth, Secrets } from '../../nodes/call/connection'
import type { Json } from '../../value'
import type { Outbound } from '../outbound'
import type { Token } from './connection-store'
import { GiveUp, giveUp } from './give-up'

const NEVER = new AbortController().signal
const LONGEST_MARGIN_MS = 60_000
/** RFC 6749's own, which say what is wrong and hold nothing else. Any other text could quote a secret. */
const KNOWN_ERRORS = /\b(invalid_(?:request|client|grant|scope)|unauthorized_client|unsupported_grant_type)\b/

const tokenReply = z.object({
  access_token: z.string().regex(/^[\x21-\x7e]+$/),
  refresh_token: z.string().min(1).nullish(),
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
  if (!result.ok) {
    const reason = KNOWN_ERRORS.exec(result.fault.detail ?? '')?.[1]
    const message = `No OAuth token could be had. ${result.fault.message}${reason ? ` (${reason})` : ''}`
    // The call that needed the token has not gone out.
    const retry = result.retry === 'never' ? 'never' : 'always'
    throw new GiveUp({ ok: false, fault: { code: 'token_failed', message }, retry, retryAfterMs: result.retryAfterMs })
  }

  const reply = tokenReply.safeParse((result.value as { body: Json }).body).data
  if (!reply) throw giveUp('token_failed', 'No OAuth token could be had. The reply has no access_token')
  const lifeMs = reply.expires_in && reply.expires_in * 1000
  return {
    accessToken: reply.access_token,
    refreshToken: reply.refresh_token ?? grant.refresh_token,
    renewAt: lifeMs && askedAt + lifeMs - Math.min(lifeMs / 10, LONGEST_MARGIN_MS),
  }
}
