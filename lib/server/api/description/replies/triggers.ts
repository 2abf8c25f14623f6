import { z } from 'zod'
import { deliveryIdSchema, verificationSchema } from '../../../../workflow/webhook'
import type { ArrivalView, WebhookView } from '../../../services/triggers/views'
import { count, flag, text, time, view } from './common'
import { requestSummary } from './requests'

export const webhook = view<WebhookView>('Webhook')(
  z.object({
    isOn: flag,
    url: text.nullable().describe('Null until it is first set up.'),
    verification: verificationSchema,
    deliveryId: deliveryIdSchema.nullable(),
    waitSeconds: z.number(),
    secret: text.optional().describe('Only in the reply to the call that made it.'),
  }),
)

export const arrival = view<ArrivalView>('Arrival')(
  z.object({
    id: count,
    outcome: z.enum(['started', 'duplicate', 'answered', 'refused', 'waiting', 'skipped']),
    message: text.nullable(),
    count: count.describe('How often the same has happened, the last time `at`.'),
    at: time,
    tickAt: time.nullable(),
    request: z
      .object({ id: text.nullable(), number: count, status: requestSummary.shape.status, isOverridden: flag })
      .nullable(),
  }),
)
