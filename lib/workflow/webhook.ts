// How a webhook is set up. This belongs to the installation, and is never in a workflow file.
import { z } from 'zod'
import { limits } from '../limits'
import { wholeNumberIn } from '../nodes/settings'

const headerName = z
  .string()
  .trim()
  .regex(/^[\w!#$%&'*+.^`|~-]{1,100}$/, 'must be the name of a header, such as X-Signature')
const prefix = z
  .string()
  .regex(/^[ -~]{0,50}$/, 'must be at most 50 plain characters')
  .default('')

export const algorithms = ['sha256', 'sha512', 'sha1'] as const
export const encodings = ['hex', 'base64'] as const

export const verificationSchema = z.discriminatedUnion('scheme', [
  z.strictObject({ scheme: z.literal('secret'), header: headerName.default('X-Webhook-Secret'), prefix }),
  z.strictObject({
    scheme: z.literal('hmac'),
    header: headerName.default('X-Signature'),
    algorithm: z.enum(algorithms).default('sha256'),
    encoding: z.enum(encodings).default('hex'),
    prefix,
  }),
  z.strictObject({ scheme: z.enum(['github', 'shopify']) }),
  z.strictObject({
    scheme: z.enum(['stripe', 'slack', 'standard']),
    toleranceSeconds: wholeNumberIn(limits.webhook.toleranceSeconds),
  }),
])

export const deliveryIdSchema = z.discriminatedUnion('in', [
  z.strictObject({ in: z.literal('header'), name: headerName }),
  z.strictObject({
    in: z.literal('body'),
    name: z
      .string()
      .trim()
      .max(200)
      .regex(/^[^.]+(\.[^.]+)*$/, 'must be the path of a field, such as event.id'),
  }),
])

export type Verification = z.infer<typeof verificationSchema>
export type Scheme = Verification['scheme']
export type Hmac = Omit<Extract<Verification, { scheme: 'hmac' }>, 'scheme'>
export type DeliveryId = z.infer<typeof deliveryIdSchema>

export interface WebhookSettings {
  verification: Verification
  /** Without one, every delivery starts a request. */
  deliveryId: DeliveryId | null
  /** How long the sender waits for the workflow's output. With 0 it is answered at once. */
  waitSeconds: number
}

const inHeader = (name: string): DeliveryId => ({ in: 'header', name })

/** With `issuesSecret`, the sender makes the secret and takes none of ours. */
export const schemes: Record<Scheme, { title: string; deliveryId: DeliveryId; issuesSecret?: true }> = {
  secret: { title: 'A secret in a header', deliveryId: inHeader('Idempotency-Key') },
  hmac: { title: 'An HMAC signature', deliveryId: inHeader('Idempotency-Key') },
  github: { title: 'GitHub', deliveryId: inHeader('X-GitHub-Delivery') },
  shopify: { title: 'Shopify', deliveryId: inHeader('X-Shopify-Webhook-Id'), issuesSecret: true },
  stripe: { title: 'Stripe', deliveryId: { in: 'body', name: 'id' }, issuesSecret: true },
  slack: { title: 'Slack', deliveryId: { in: 'body', name: 'event_id' }, issuesSecret: true },
  standard: { title: 'Standard Webhooks', deliveryId: inHeader('webhook-id') },
}

export const hmacPresets = {
  github: { header: 'X-Hub-Signature-256', algorithm: 'sha256', encoding: 'hex', prefix: 'sha256=' },
  shopify: { header: 'X-Shopify-Hmac-SHA256', algorithm: 'sha256', encoding: 'base64', prefix: '' },
} satisfies Record<string, Hmac>

export const defaultWebhookSettings: WebhookSettings = {
  verification: verificationSchema.parse({ scheme: 'secret' }),
  deliveryId: schemes.secret.deliveryId,
  waitSeconds: 0,
}
