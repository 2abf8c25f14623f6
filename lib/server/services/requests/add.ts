// What every new request goes through, whether it comes from a form, the API or a fork.
import { v7 as timeOrderedId } from 'uuid'
import type { Advanced } from '../../../engine'
import type { Person } from '../../../nodes/kind'
import type { RequestFacts } from '../../../nodes/request-facts'
import type { Plan } from '../../../workflow/plan'
import { toPerson } from '../../auth/actor'
import type { Creation } from '../../db/request-store'
import { runtime } from '../../runtime/current'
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

export async function addRequest(
  plan: Plan,
  beginning: Pick<Advanced, 'state' | 'events'>,
  marks: Pick<Creation, 'origin'> & { idempotencyKey?: string },
): Promise<void> {
  const { facts, root } = beginning.state
  const application = applicationFor(plan, facts, root.input ?? {})
  const place = await runtime().dispatcher.create(beginning, { ...marks, application })
  if (place !== 'taken') throw queueFull(place === 'full_for_key')
}
