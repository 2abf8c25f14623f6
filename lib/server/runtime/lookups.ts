import {
  type Advanced,
  type AdvanceResult,
  advance,
  type Command,
  type Effect,
  type Installation,
  type Perform,
  type RequestState,
} from '../../engine'
import type { PeopleWork } from '../../nodes/work'
import type { Json } from '../../value'
import type { Plan } from '../../workflow/plan'
import { isDemoKey } from '../auth/demo-names'
import type { Db } from '../db/types'
import { findPeople } from './directory'
import type { Room } from './room'

/** Past this many in one commit, look-ups are left to the workers, like any other work. */
const LOOKUPS_PER_COMMIT = 16

interface Surroundings {
  backend: { db: Db }
  installation: Installation
  room: Room
}

/**
 * Looking people up changes nothing, so it is done on the spot and their tasks are part of the same commit.
 * Room is taken for each piece of work in the result.
 */
export async function advanceWithLookups(
  { backend: { db }, installation, room }: Surroundings,
  plan: Plan,
  state: RequestState,
  command: Command,
): Promise<AdvanceResult> {
  const first = advance(plan, state, { ...command, room: room.free }, installation)
  if ('rejection' in first) return first

  const planAfter = command.type === 'move' ? command.target : plan
  let sum: Advanced = { ...first, effects: [] }
  // Taken before any await, or commands side by side would all count on the same room.
  const become = (next: Advanced): void => {
    room.take(countWork(next) - countWork(sum))
    sum = next
  }
  become(first)
  try {
    for (let count = 0; count < LOOKUPS_PER_COMMIT; count++) {
      const lookup = sum.effects.find(isLookup)
      // What came after a purge in its commit would be wiped with it.
      if (!lookup || sum.effects.some(({ type }) => type === 'wipe')) break
      const { step, attempt } = lookup
      const result = await lookUp(db, lookup.work, state.facts.workflow)
      become({ ...sum, effects: sum.effects.filter((effect) => effect !== lookup) })
      const next = advance(
        planAfter,
        sum.state,
        { type: 'work_done', step, attempt, result, at: command.at, room: room.free },
        installation,
      )
      if (!('rejection' in next)) become(combine(sum, next))
    }
    return sum
  } catch (error) {
    room.giveBack(countWork(sum))
    throw error
  }
}

export function countWork({ effects }: Advanced): number {
  return effects.filter(({ type }) => type === 'perform').length
}

/** For a look-up that was left to a worker. A test's has no request. */
export async function lookUpLater(db: Db, work: PeopleWork, requestId?: string): Promise<{ ok: true; value: Json }> {
  const request = requestId
    ? await db.request.findUnique({ where: { id: requestId }, select: { workflowKey: true } })
    : null
  return lookUp(db, work, request?.workflowKey)
}

async function lookUp(db: Db, { assignees }: PeopleWork, workflow = ''): Promise<{ ok: true; value: Json }> {
  const isForDemo = isDemoKey(workflow) && (await db.demoPart.count({ where: { kind: 'workflow', id: workflow } })) > 0
  return { ok: true, value: (await findPeople(db, assignees, isForDemo)) as unknown as Json }
}

function isLookup(effect: Effect): effect is Perform & { work: PeopleWork } {
  return effect.type === 'perform' && effect.work.type === 'people'
}

function combine(earlier: Advanced, later: Advanced): Advanced {
  const aborted = new Set(later.effects.filter((effect) => effect.type === 'abort').map((effect) => effect.step))
  return {
    state: later.state,
    events: [...earlier.events, ...later.events],
    effects: [...earlier.effects.filter((effect) => !aborted.has(effect.step)), ...later.effects],
  }
}
