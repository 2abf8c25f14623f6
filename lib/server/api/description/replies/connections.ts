import { z } from 'zod'
import { connectionSettingsSchema, secretsSchema } from '../../../../nodes/call/connection'
import type { ConnectionSummary, ConnectionTest, ConnectionView } from '../../../services/connections/views'
import { count, flag, person, text, texts, time, view } from './common'

export const connectionSummary = view<ConnectionSummary>('ConnectionSummary')(
  z.object({
    name: text,
    title: text,
    kind: z.enum(['http', 'postgres']),
    address: text,
    owner: person,
    workflows: texts.describe('The keys of those that it is granted to.'),
    operationCount: count,
    lacks: z.enum(['credentials', 'sign_in']).nullable().describe('What it needs before a call can go through it.'),
    canManage: flag,
    revision: count,
    updatedAt: time,
  }),
)

export const connection = view<ConnectionView>('Connection')(
  connectionSummary.extend({
    settings: connectionSettingsSchema,
    secretsSet: z.array(secretsSchema.keyof()).describe('No call gives their values.'),
    usedBy: z.array(z.object({ workflow: text, workflowName: text, isDirect: flag })),
    signInEndsAt: time.nullable().describe('Of a sign-in for which the provider gave no refresh token.'),
  }),
)

export const connectionTest = view<ConnectionTest>('ConnectionTest')(
  z.object({ ok: flag, code: text.optional(), message: text, detail: text.optional(), tookMs: count }),
)
