// What cannot be carried is refused before anything of it is stored. Open requests are never refused anything.
import { setImmediate as nextTick } from 'node:timers/promises'
import { limits } from '../../../limits'
import { runtime } from '../../runtime/current'
import { ServiceError } from '../errors'

/** Made once, since the stack of an error is much of what a refusal costs. */
const OVERLOADED = new ServiceError(503, {
  code: 'overloaded',
  message: 'The server has more new requests than it can take. Try again shortly.',
  retryAfterSeconds: limits.intake.retrySeconds,
})

/** For the moment that a start arrives, so that refusing it costs next to nothing. */
export async function refuseIfOverloaded(workflow: string): Promise<void> {
  const { intake, backend } = runtime()
  // A start looks up its key and its workflow before it gets in line.
  if (!intake.isOverloadedFor(workflow) && backend.driver.readsWaiting < limits.intake.inLine) return
  // Node does nothing but read while a thousand connections are ready, as they stay if each is answered at once.
  await nextTick()
  throw OVERLOADED
}

export async function refuseIfBehindWith(workflow: string): Promise<void> {
  if (!(await runtime().backlog.isFullFor(workflow))) return
  const message = 'Too many requests of this workflow are waiting for the server. Try again later.'
  throw new ServiceError(429, { code: 'queue_full', message, retryAfterSeconds: limits.fullQueueRetrySeconds })
}
