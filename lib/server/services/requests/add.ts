// What every new request goes through, whether it comes from a form, the API or a fork.

import { v7 as timeOrderedId } from 'uuid'
import type { Advanced } from '../../../engine'
import { describeDuration } from '../../../nodes/duration'
import type { Person } from '../../../nodes/kind'
import type { RequestFacts } from '../../../nodes/request-facts'
import type { Plan } from '../../../workflow/plan'
import { toPerson } from '../../auth/actor'
import type { Creation } from '../../db/request-store'
import type { TooManyStarts } from '../../db/start-limit'
import { runtime } from '../../runtime/current'
import { ServiceError } from '../errors'
import { applicationFor, queueFull } from './apply'

export function factsOfNew({ file, version }: Plan, requester: Person): RequestFacts {
  return {
    id: timeOrderedId(),
    workflow: file.key,
    version,
    requester: toPerson(requester),
    startedAt: new Date().toISOString(),
  }
}

/** Says whether it was added. It is not if its idempotency key is taken. */
export async function addRequest(
  plan: Plan,
  beginning: Pick<Advanced, 'state' | 'events'>,
  marks: Omit<Creation, 'application'> & { idempotencyKey?: string },
): Promise<boolean> {
  const { facts, root } = beginning.state
  const application = applicationFor(plan, facts, root.input ?? {})
  const { expireAfter } = plan.settings
  const expiresAt = expireAfter === undefined ? undefined : new Date(Date.parse(facts.startedAt) + expireAfter)
  const { dispatcher, tracing } = runtime()
  const traceParent = tracing?.begin(facts.id)
  const place = await dispatcher.create(beginning, { ...marks, application, expiresAt, traceParent })
  if (typeof place === 'object') throw startLimitReached(place)
  if (place === 'full' || place === 'full_for_key') throw queueFull(place === 'full_for_key')
  return place === 'taken'
}

function startLimitReached({ limit: { count, per }, freeAt }: Pick<TooManyStarts, 'limit' | 'freeAt'>): ServiceError {
  const retryAfterSeconds = Math.max(1, Math.ceil((freeAt - Date.now()) / 1000))
  const message = `You can start this workflow ${count === 1 ? 'once' : `${count} times`} in ${describeDuration(per)}.`
  return new ServiceError(429, { code: 'start_limit', message, retryAfterSeconds })
}
