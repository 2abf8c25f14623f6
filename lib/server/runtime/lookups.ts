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
import type { Db } from '../db/types'
import { findPeople } from './directory'

/** Past this many in one commit, look-ups are left to the workers, like any other work. */
const LOOKUPS_PER_COMMIT = 16

/** Looking people up changes nothing, so it is done on the spot and their tasks are part of the same commit. */
export async function advanceWithLookups(
  db: Db,
  plan: Plan,
  state: RequestState,
  command: Command,
  installation: Installation,
): Promise<AdvanceResult> {
  const first = advance(plan, state, command, installation)
  if ('rejection' in first) return first

  let sum: Advanced = first
  for (let count = 0; count < LOOKUPS_PER_COMMIT; count++) {
    const lookup = sum.effects.find(isLookup)
    if (!lookup) break
    const { step, attempt } = lookup
    const result = await lookUp(db, lookup.work)
    const next = advance(plan, sum.state, { type: 'work_done', step, attempt, result, at: command.at }, installation)
    sum = { ...sum, effects: sum.effects.filter((effect) => effect !== lookup) }
    if (!('rejection' in next)) sum = combine(sum, next)
  }
  return sum
}

export async function lookUp(db: Db, { assignees }: PeopleWork): Promise<{ ok: true; value: Json }> {
  return { ok: true, value: (await findPeople(db, assignees)) as unknown as Json }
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
