// All that a run takes from outside the engine. A test, a scenario and a past request are each one of these.
import { z } from 'zod'
import { limits } from '../limits'
import type { Json } from '../value'
import { jsonObject, pinSchema } from '../workflow/file'
import { hashOf } from '../workflow/hash'

const json = z.custom<Json>((value) => value !== undefined, 'must be given')
const span = z.number().min(0).max(Number.MAX_SAFE_INTEGER)
const person = z.strictObject({ id: z.string(), email: z.string(), name: z.string() })
const match = z.strictObject({
  assignee: z.string(),
  candidates: z.array(z.strictObject({ person, substitute: person.optional() })),
})
const logs = z.array(z.string()).optional()

const result = z.discriminatedUnion('ok', [
  z.strictObject({ ok: z.literal(true), value: json, logs }),
  z.strictObject({
    ok: z.literal(false),
    fault: z.strictObject({ code: z.string(), message: z.string(), detail: z.string().optional() }),
    unanswered: z.boolean().optional(),
    logs,
  }),
])

/** What came while a step waited. `afterMs` counts from the step's start. */
const reply = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('answer'),
    afterMs: span,
    by: person,
    onBehalfOf: person.optional(),
    decision: z.enum(['approve', 'reject', 'send_back', 'submit']),
    comment: z.string().max(limits.commentLength).nullable(),
    values: jsonObject.optional(),
  }),
  z.strictObject({ type: z.literal('callback'), afterMs: span, body: json }),
  // Nothing came until the step's time was up.
  z.strictObject({ type: z.literal('elapse'), afterMs: span }),
])

const stepRecord = z.strictObject({
  /** What the directory answered, each time that the step asked. An answer names its own assignees. */
  lookups: z.array(z.array(match)).optional(),
  /** How its call or script came out in the end. */
  result: result.optional(),
  /** Names the work that gave the result. Without it, the result stands for any. */
  question: z.string().optional(),
  /** Names the retries and the deadline under which it came. */
  policy: z.string().optional(),
  tookMs: span.optional(),
  attempts: z.number().int().min(0).optional(),
  replies: z.array(reply).optional(),
  /** For how long it is known that nothing else came. */
  quietMs: span.optional(),
})

/** Enough of a node to know it again after its id, or the name of one of its fields, has changed. */
const knownNode = z.strictObject({
  id: z.string(),
  kind: z.string(),
  name: z.string().optional(),
  position: z.strictObject({ x: z.number(), y: z.number() }).optional(),
  ports: z.array(z.string()).optional(),
  fields: z.array(z.strictObject({ name: z.string(), type: z.string(), label: z.string().optional() })).optional(),
})

export const recordingSchema = z.strictObject({
  facts: z.strictObject({
    id: z.string(),
    workflow: z.string(),
    version: z.number().int(),
    requester: person,
    startedAt: z.iso.datetime(),
  }),
  input: jsonObject,
  /** By node. */
  pins: z.record(z.string(), pinSchema).default({}),
  /** By the step's key. */
  steps: z.record(z.string(), stepRecord).default({}),
  /** The workflow that it was made on. */
  nodes: z.array(knownNode).max(limits.nodesPerWorkflow).default([]),
})

export type Recording = z.infer<typeof recordingSchema>
export type StepRecord = z.infer<typeof stepRecord>
export { result as recordedResultSchema }

export type RecordedResult = z.infer<typeof result>
export type Reply = z.infer<typeof reply>
export type KnownNode = z.infer<typeof knownNode>

/** `undefined` forgets the step. */
export function withRecord(recording: Recording, key: string, record: StepRecord | undefined): Recording {
  const { [key]: _replaced, ...others } = recording.steps
  return { ...recording, steps: record ? { ...others, [key]: record } : others }
}

/** Long enough to tell the work of one step apart. */
const FINGERPRINT_LENGTH = 24

export function fingerprintOf(content: unknown): string {
  return hashOf(content).slice(0, FINGERPRINT_LENGTH)
}
