import { z } from 'zod'
import { limits } from '../limits'
import { calendarSchema } from '../nodes/calendar'
import { subworkflow } from '../nodes/kinds/subworkflow'
import { duration, source, wholeNumber, wholeNumberIn } from '../nodes/settings'

/** How many requests run at once. The rest wait in a queue. */
const admission = z
  .strictObject({
    limit: wholeNumber(limits.requestsAtOnce).optional(),
    limitPerKey: wholeNumber(limits.requestsAtOnce).optional(),
    /** An expression. Requests with one key share `limitPerKey`, and keys take turns. By default, the requester. */
    key: source.optional(),
    /** An expression. Higher goes first. */
    priority: source.optional(),
    queueLimit: wholeNumberIn(limits.queuedRequests),
    queueLimitPerKey: wholeNumberIn(limits.queuedRequestsPerKey),
  })
  .refine(({ limit, limitPerKey }) => limit !== undefined || limitPerKey !== undefined, {
    path: ['limit'],
    message: 'or the limit per key must be set',
  })

/** How many requests one person may start within any stretch of this length. */
const startLimit = z.strictObject({ count: wholeNumber(limits.startsPerPerson), per: duration(limits.startWindowMs) })

export const settingsSchema = z.strictObject({
  /** What a failure that nothing handles does to the request. */
  onError: z.enum(['block', 'fail']).default('block'),
  /** What loop protection does when it trips. */
  onRunaway: z.enum(['complete', 'block']).default('complete'),
  admission: admission.optional(),
  startLimit: startLimit.optional(),
  /** A request that is still open this long after its start is cancelled. */
  expireAfter: duration(limits.expiryMs).optional(),
  calendar: calendarSchema.optional(),
  /** The workflow that cleans up after a withdrawal, and an expression for its input. */
  onWithdraw: subworkflow.config.optional(),
})

export type WorkflowSettings = z.infer<typeof settingsSchema>
export type StartLimit = z.infer<typeof startLimit>
