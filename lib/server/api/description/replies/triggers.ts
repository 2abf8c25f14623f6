import { z } from 'zod'
import { deliveryIdSchema, verificationSchema } from '../../../../workflow/webhook'
import type {
  ArrivalView,
  PublicFormSettings,
  PublicFormView,
  ScheduleView,
  WebhookView,
} from '../../../services/triggers/views'
import { count, fields, flag, text, time, view } from './common'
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

export const schedule = view<ScheduleView>('Schedule')(
  z.object({
    when: text,
    cron: text,
    timeZone: text,
    version: count,
    nextRuns: z.array(time).describe('Empty while the workflow takes no requests.'),
    problem: text.nullable().describe('Why its latest tick started nothing.'),
  }),
)

export const publicFormSettings = view<PublicFormSettings>('PublicFormSettings')(
  z.object({
    isOn: flag,
    url: text.nullable().describe('Null until it is first set up.'),
    perAddressAndHour: count,
    perHour: count,
    obstacle: text.nullable().describe('Why the live version’s form cannot be public. It is then closed.'),
  }),
)

export const publicForm = view<PublicFormView>('PublicForm')(
  z.object({
    name: text,
    description: text.nullable(),
    fields: fields.nullable().describe('Null while it is closed.'),
  }),
)
