import { z } from 'zod'
import { authSchema, connectionSettingsSchema, secretsSchema } from '../../../../nodes/call/connection'
import { type OperationSummary, operationSchema } from '../../../../nodes/call/operation'
import type { Omission } from '../../../../openapi'
import type { DescriptionImport, DescriptionPreview } from '../../../services/connections/descriptions'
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

export const operationSummary = view<OperationSummary>('OperationSummary')(
  operationSchema.pick({ id: true, summary: true, group: true, isDeprecated: true, method: true, path: true }),
)

const leftOut = z.array(
  view<Omission>('Omission')(
    z.object({
      reason: text,
      isWhole: flag.describe('Whole operations are left out, and not parts of them.'),
      count,
      places: texts.describe('JSON pointers to the first of them.'),
    }),
  ),
)

export const descriptionPreview = view<DescriptionPreview>('DescriptionPreview')(
  z.object({
    format: text,
    suggestion: z.object({ title: text, baseUrl: text, auth: authSchema }).describe('For a new connection.'),
    operations: z.array(operationSummary),
    leftOut,
  }),
)

export const descriptionImport = view<DescriptionImport>('DescriptionImport')(
  z.object({
    format: text,
    operationCount: count,
    added: texts,
    changed: texts,
    removed: texts,
    leftOut,
    outdated: z
      .array(z.object({ workflow: text, workflowName: text }))
      .describe('Their live versions call an operation that is changed or removed, and keep it as it was.'),
  }),
)
