// A test runs in the author's browser, which comes here for what it cannot do itself.

import { z } from 'zod'
import { limits } from '../../../limits'
import { pagingSchema } from '../../../nodes/call/paging'
import { keySchema } from '../../../nodes/settings'
import { httpMethods } from '../../../nodes/work'
import type { RecordedResult } from '../../../trial/recording'
import type { Json } from '../../../value'
import { jsonObject } from '../../../workflow/file'
import type { FrozenWorkflow } from '../../../workflow/plan'
import type { Actor } from '../../auth/actor'
import { requireEditor, requireRight } from '../access/held'
import { parseInput, rowNumber } from '../input'
import { findPlan, findWorkflowToEdit } from '../workflows/find'
import { performOnce } from './world'

const texts = z.record(z.string(), z.string())
const recipients = z.array(z.string()).max(limits.mail.recipients)

const file = z.strictObject({ id: z.string(), name: z.string(), size: z.number(), type: z.string() })
const part = z.union([
  z.strictObject({ name: z.string(), text: z.string(), mediaType: z.string().optional() }),
  z.strictObject({ name: z.string(), file }),
])
const connectionUse = z.strictObject({ name: keySchema, workflow: keySchema })

export const errand = z.strictObject({
  timeoutMs: z.number().min(0).max(limits.actionDeadlineMs.max),
  work: z.discriminatedUnion('type', [
    z.strictObject({
      type: z.literal('http'),
      method: z.enum(httpMethods),
      url: z.string(),
      headers: texts,
      body: z.custom<Json>().optional(),
      isVerbatim: z.boolean().optional(),
      parts: z.array(part).optional(),
      file: file.optional(),
      connection: connectionUse.optional(),
      replyAsFile: z.boolean().optional(),
      paging: pagingSchema.optional(),
    }),
    z.strictObject({
      type: z.literal('query'),
      connection: connectionUse,
      sql: z.string().max(limits.query.sqlLength),
      parameters: z.array(z.custom<Json>()).max(limits.query.parameters),
      onlyReads: z.boolean().optional(),
    }),
    z.strictObject({
      type: z.literal('script'),
      javascript: z.string(),
      modules: texts.optional(),
      argument: jsonObject,
    }),
    z.strictObject({
      type: z.literal('mail'),
      to: recipients,
      cc: recipients,
      replyTo: recipients,
      subject: z.string(),
      body: z.string().max(limits.mail.bodyLength),
    }),
    z.strictObject({ type: z.literal('people'), assignees: z.array(z.string()).max(limits.pageSize.max) }),
  ]),
})

/** It can do no more than a workflow that the author published could: the same sandbox, and the same way out. */
export async function runErrand(actor: Actor, input: unknown, signal: AbortSignal): Promise<RecordedResult> {
  await requireEditor(actor)
  const { work, timeoutMs } = parseInput(errand, input)
  const connection = 'connection' in work ? work.connection : undefined
  if (connection) await requireRight(actor, connection.workflow, 'edit', 'use its connections in a test')
  return performOnce(work, timeoutMs, signal, actor.id)
}

export const frozenVersion = z.object({ version: z.coerce.number().pipe(rowNumber) })

/** All that a version froze, which a test needs of each sub-workflow. */
export async function getFrozen(actor: Actor, key: string, query: unknown): Promise<FrozenWorkflow> {
  await findWorkflowToEdit(actor, key)
  const { version } = parseInput(frozenVersion, query)
  return (await findPlan(key, version)).frozen
}
