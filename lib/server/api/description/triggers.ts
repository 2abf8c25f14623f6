import { z } from 'zod'
import { arrivalsQuery } from '../../services/triggers/arrivals'
import { publicSubmission } from '../../services/triggers/public-form'
import { publicFormChanges } from '../../services/triggers/public-form-settings'
import { webhookChanges } from '../../services/triggers/webhook-settings'
import type { Area } from './call'
import { anyJson, flag, pageOf, text } from './replies/common'
import { requestSummary } from './replies/requests'
import { arrival, publicForm, publicFormSettings, schedule, webhook } from './replies/triggers'

export const triggers: Area = {
  name: 'Triggers',
  description: 'What starts a workflow besides a person or a key.',
  calls: {
    'GET /workflows/{key}/webhook': {
      id: 'getWebhook',
      summary: 'Read its webhook',
      access: 'workflows:write',
      needs: ['publish'],
      reply: webhook,
    },
    'PATCH /workflows/{key}/webhook': {
      id: 'changeWebhook',
      summary: 'Change its webhook',
      description: 'What is not named stays, except that another scheme brings its own delivery id and a new secret.',
      access: 'full',
      needs: ['publish'],
      body: webhookChanges,
      example: { isOn: true },
      notes: {
        deliveryId: 'Where a delivery has its id. Without one, a repeat starts another request.',
        waitSeconds: 'How long a sender waits for the workflow’s output.',
        renew: 'Replaces the URL or the secret.',
      },
      reply: webhook,
    },
    'POST /hooks/{token}': {
      id: 'receiveDelivery',
      summary: 'Deliver to a webhook',
      description: 'Send its secret or signature, as its `verification` says. A form is taken as well as JSON.',
      access: 'none',
      body: anyJson,
      example: { item: 'Keyboard', amount: 80 },
      reply: anyJson.describe('`{ request, duplicate }` or, if the webhook waits, the workflow’s output.'),
      unfinished: z.object({ request: text, duplicate: flag, status: requestSummary.shape.status }),
      errors: {
        401: 'The secret or signature is missing, wrong or out of date.',
        409: 'The workflow takes no requests, or `not_completed`: the request ended another way.',
        429: '`queue_full`.',
      },
    },
    'GET /workflows/{key}/schedules': {
      id: 'listSchedules',
      summary: 'List the schedules of its live version',
      access: 'workflows:read',
      needs: ['edit'],
      reply: pageOf(schedule),
    },
    'GET /workflows/{key}/public-form': {
      id: 'getPublicFormSettings',
      summary: 'Read the settings of its public form',
      access: 'workflows:write',
      needs: ['publish'],
      reply: publicFormSettings,
    },
    'PATCH /workflows/{key}/public-form': {
      id: 'changePublicForm',
      summary: 'Change its public form',
      access: 'full',
      needs: ['publish'],
      body: publicFormChanges,
      example: { isOn: true },
      notes: { renew: 'Replaces the link.' },
      reply: publicFormSettings,
      errors: { 409: '`cannot_be_public`: there is an `obstacle`.' },
    },
    'GET /public-forms/{token}': {
      id: 'getPublicForm',
      summary: 'Read a public form',
      access: 'none',
      reply: publicForm,
    },
    'POST /public-forms/{token}': {
      id: 'submitPublicForm',
      summary: 'Submit a public form',
      access: 'none',
      body: publicSubmission,
      example: { values: { item: 'Keyboard' } },
      notes: { key: 'The same values under one key are taken once.' },
      reply: z.object({ accepted: z.literal(true) }),
      errors: { 409: '`form_closed`.', 429: '`rate_limited`.' },
    },
    'GET /workflows/{key}/arrivals': {
      id: 'listArrivals',
      summary: 'List the latest 20 arrivals of a trigger',
      access: 'workflows:read',
      needs: ['edit'],
      query: arrivalsQuery,
      reply: pageOf(arrival),
    },
  },
}
