import { createHmac } from 'node:crypto'
import { expect, test } from 'vitest'
import { verificationSchema } from '../../../workflow/webhook'
import { verify } from './signatures'

const SIGNED_AT = 1614265330
const mac = (algorithm, key, text, encoding) => createHmac(algorithm, key).update(text).digest(encoding)
const stripe = mac('sha256', 'whsec_text', `${SIGNED_AT}.{}`, 'hex')

// GitHub's and Standard Webhooks' are the examples that they publish.
const deliveries = {
  github: {
    secret: "It's a Secret to Everybody",
    body: 'Hello, World!',
    headers: { 'x-hub-signature-256': 'sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17' },
  },
  standard: {
    secret: 'whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw',
    body: '{"test": 2432232314}',
    headers: {
      'webhook-id': 'msg_p5jXN8AQM9LWM0D4loKWxJek',
      'webhook-timestamp': String(SIGNED_AT),
      'webhook-signature': 'v1,b2xk v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=',
    },
  },
  shopify: { secret: 'shop', body: '{}', headers: { 'x-shopify-hmac-sha256': mac('sha256', 'shop', '{}', 'base64') } },
  stripe: {
    secret: 'whsec_text',
    body: '{}',
    headers: { 'stripe-signature': `t=${SIGNED_AT},v1=00,v1=${stripe},v0=00` },
  },
  slack: {
    secret: 'chat',
    body: 'a=b',
    headers: {
      'x-slack-request-timestamp': String(SIGNED_AT),
      'x-slack-signature': `v0=${mac('sha256', 'chat', `v0:${SIGNED_AT}:a=b`, 'hex')}`,
    },
  },
  hmac: {
    settings: { header: 'X-Mac', algorithm: 'sha512', prefix: 'mac ' },
    secret: 'ours',
    body: 'é',
    headers: { 'x-mac': `mac ${mac('sha512', 'ours', 'é', 'hex').toUpperCase()}` },
  },
}

function check(scheme, changes = {}) {
  const { settings, secret, body, headers, secondsLater = 0 } = { ...deliveries[scheme], ...changes }
  const delivery = { headers: new Headers(headers), body: async () => Buffer.from(body) }
  return verify(verificationSchema.parse({ scheme, ...settings }), secret, delivery, (SIGNED_AT + secondsLater) * 1000)
}

test.each(Object.keys(deliveries))('%s passes as it was signed, and in no other way', async (scheme) => {
  const { body, headers } = deliveries[scheme]
  await check(scheme)
  await expect(check(scheme, { body: `${body} ` })).rejects.toThrow('does not match')
  await expect(check(scheme, { secret: 'whsec_YW5vdGhlciBzZWNyZXQ=' })).rejects.toThrow('does not match')
  for (const name of Object.keys(headers)) {
    await expect(check(scheme, { headers: { ...headers, [name]: '' } })).rejects.toThrow('is missing')
    await expect(check(scheme, { headers: { ...headers, [name]: '1' } })).rejects.toThrow(/does not (match|start)/)
  }
})

test.each(['stripe', 'slack', 'standard'])('a signature of %s holds only within its tolerance', async (scheme) => {
  for (const secondsLater of [-300, 300]) await check(scheme, { secondsLater })
  for (const secondsLater of [-301, 301]) await expect(check(scheme, { secondsLater })).rejects.toThrow('300 seconds')
})

test("a signature under another of Stripe's schemes counts for nothing", async () => {
  const headers = { 'stripe-signature': `t=${SIGNED_AT},v0=${stripe}` }
  await expect(check('stripe', { headers })).rejects.toThrow('does not match')
})
