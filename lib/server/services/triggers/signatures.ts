// Whether a delivery comes from somebody who knows the secret.

import { createHash, createHmac, timingSafeEqual } from 'node:crypto'
import { type Hmac, hmacPresets, type Verification } from '../../../workflow/webhook'
import type { IncomingHeaders } from '../../api/incoming'

export interface Delivery {
  headers: IncomingHeaders
  /** The bytes as they came. It is not called where the headers already show that the delivery is not genuine. */
  body(): Promise<Uint8Array>
}

/** What a delivery says of itself: signatures, of which one must be that of `preamble` and the body. */
interface Claim extends Pick<Hmac, 'algorithm' | 'encoding'> {
  signatures: string[]
  preamble: string
  /** In seconds since 1970. */
  timestamp?: string
}

/** Its message is for the workflow's authors, and quotes nothing that was sent. */
export class NotGenuine extends Error {}

export async function verify(
  verification: Verification,
  secret: string,
  { headers, body }: Delivery,
  now = Date.now(),
): Promise<void> {
  if (verification.scheme === 'secret') {
    if (isSame(headerOf(headers, verification.header), verification.prefix + secret)) return
    throw new NotGenuine(`The header ${verification.header} does not hold the secret.`)
  }

  const { algorithm, encoding, preamble, signatures, timestamp } = claimOf(verification, headers)
  const key = verification.scheme === 'standard' ? standardKeyOf(secret) : secret
  const expected = createHmac(algorithm, key)
    .update(preamble)
    .update(await body())
    .digest(encoding)
  if (!signatures.some((signature) => isSame(encoding === 'hex' ? signature.toLowerCase() : signature, expected))) {
    throw new NotGenuine('The signature does not match. Check that the sender has the same secret.')
  }
  if (!('toleranceSeconds' in verification)) return
  const isRecent = Math.abs(now / 1000 - Number(timestamp)) <= verification.toleranceSeconds
  if (!isRecent) throw new NotGenuine(`It was not signed within ${verification.toleranceSeconds} seconds of now.`)
}

/** Standard Webhooks signs with the bytes that the secret spells. The others sign with its text. */
export function standardKeyOf(secret: string): Buffer {
  return Buffer.from(secret.replace(/^whsec_/, ''), 'base64')
}

function claimOf(verification: Exclude<Verification, { scheme: 'secret' }>, headers: IncomingHeaders): Claim {
  switch (verification.scheme) {
    case 'hmac':
      return plainClaim(verification, headers)
    case 'github':
    case 'shopify':
      return plainClaim(hmacPresets[verification.scheme], headers)
    case 'stripe': {
      const parts = headerOf(headers, 'Stripe-Signature').split(/\s*,\s*/)
      const [timestamp = ''] = after('t=', parts)
      const signatures = after('v1=', parts)
      return { algorithm: 'sha256', encoding: 'hex', signatures, preamble: `${timestamp}.`, timestamp }
    }
    case 'slack': {
      const timestamp = headerOf(headers, 'X-Slack-Request-Timestamp')
      const signatures = after('v0=', [headerOf(headers, 'X-Slack-Signature')])
      return { algorithm: 'sha256', encoding: 'hex', signatures, preamble: `v0:${timestamp}:`, timestamp }
    }
    case 'standard': {
      const timestamp = headerOf(headers, 'webhook-timestamp')
      const signatures = after('v1,', headerOf(headers, 'webhook-signature').split(' '))
      const preamble = `${headerOf(headers, 'webhook-id')}.${timestamp}.`
      return { algorithm: 'sha256', encoding: 'base64', signatures, preamble, timestamp }
    }
  }
}

function plainClaim({ header, prefix, algorithm, encoding }: Hmac, headers: IncomingHeaders): Claim {
  const signatures = after(prefix, [headerOf(headers, header)])
  if (signatures.length === 0) throw new NotGenuine(`The header ${header} does not start with "${prefix}".`)
  return { algorithm, encoding, signatures, preamble: '' }
}

function headerOf(headers: IncomingHeaders, name: string): string {
  const value = headers.get(name)
  if (!value) throw new NotGenuine(`The header ${name} is missing.`)
  return value
}

function after(prefix: string, parts: string[]): string[] {
  return parts.filter((part) => part.startsWith(prefix)).map((part) => part.slice(prefix.length))
}

/** Hashes are compared, so that the time taken tells neither the content nor the length. */
function isSame(given: string, expected: string): boolean {
  const hash = (text: string): Buffer => createHash('sha256').update(text).digest()
  return timingSafeEqual(hash(given), hash(expected))
}
