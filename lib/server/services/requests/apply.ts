// Works out a new request's claim to a place in its workflow's queue.
import { type Environment, ExpressionError, evaluate } from '../../../expression'
import { limits } from '../../../limits'
import { factsAsJson, type RequestFacts } from '../../../nodes/request-facts'
import { wholeNumber } from '../../../nodes/settings'
import type { Json, JsonObject } from '../../../value'
import { hashOf } from '../../../workflow/hash'
import type { Plan } from '../../../workflow/plan'
import type { Application } from '../../db/admission-queue'
import { runtime } from '../../runtime/current'
import { ServiceError } from '../errors'

/** Undefined if the workflow has no queue. */
export function applicationFor(plan: Plan, facts: RequestFacts, input: JsonObject): Application | undefined {
  const { admission } = plan.settings
  if (!admission) return undefined

  const roots: JsonObject = { input, request: factsAsJson(facts) }
  const environment: Environment = {
    read: (root) => roots[root],
    now: Date.now(),
    maxSize: runtime().config.limits.valueBytes,
  }
  const workOut = (setting: 'key' | 'priority', otherwise: Json): Json => {
    const source = admission[setting]
    try {
      return source === undefined ? otherwise : evaluate(plan.expression(source), environment)
    } catch (error) {
      throw error instanceof ExpressionError ? unfit(setting, error.message) : error
    }
  }

  const priority = wholeNumber(limits.priority).safeParse(workOut('priority', 0))
  if (!priority.success)
    throw unfit('priority', `it must be a whole number from ${limits.priority.min} to ${limits.priority.max}`)
  const { queueLimit, queueLimitPerKey } = admission
  return { key: hashOf(workOut('key', facts.requester.id)), priority: priority.data, queueLimit, queueLimitPerKey }
}

function unfit(setting: string, cause: string): ServiceError {
  return new ServiceError(422, {
    code: 'invalid_input',
    message: `The workflow's admission ${setting} cannot be worked out: ${cause}.`,
  })
}

export function queueFull(isForKey: boolean): ServiceError {
  const whose = isForKey ? 'Too many requests like this one are' : 'Too many requests of this workflow are'
  const message = `${whose} waiting to start. Try again later.`
  return new ServiceError(429, { code: 'queue_full', message, retryAfterSeconds: limits.fullQueueRetrySeconds })
}
