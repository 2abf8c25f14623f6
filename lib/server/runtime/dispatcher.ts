import { EventEmitter } from 'node:events'
import { setImmediate as nextTick } from 'node:timers/promises'
import {
  type Advanced,
  type AdvanceResult,
  advance,
  type Command,
  type Effect,
  type Instruction,
  openSteps,
  type Perform,
  type Rejection,
  type RequestState,
  type Standing,
  standingOf,
} from '../../engine'
import type { EngineLimits } from '../../limits'
import type { PeopleWork } from '../../nodes/work'
import type { Json } from '../../value'
import { commitRequest, loadRequest, type StoredRequest } from '../db/request-store'
import type { Db } from '../db/types'
import { ValueStore } from '../db/value-store'
import { findPeople } from './directory'
import type { Plans } from './plans'

export type DispatchResult = { standing: Standing } | { rejection: Rejection }

export interface Committed {
  requestId: string
  standing: Standing
  effects: Effect[]
}

/** The one door for change: load a request, advance it, and commit under the revision that was read. */
export class Dispatcher {
  /** Emits `commit` once a change is on disk. */
  readonly commits = new EventEmitter<{ commit: [Committed] }>()
  /** Requests that will be back in a moment. Those that wait for people or time take no memory. */
  readonly #active = new Map<string, StoredRequest>()
  readonly #lastInLine = new Map<string, Promise<unknown>>()

  constructor(
    readonly db: Db,
    readonly plans: Plans,
    readonly limits: EngineLimits,
  ) {}

  async start(state: RequestState, idempotencyKey?: string): Promise<void> {
    const { id } = state.facts
    await this.#inLine(id, () =>
      this.#apply({ state, revision: 0, values: new ValueStore(id) }, { type: 'wake' }, idempotencyKey),
    )
  }

  dispatch(requestId: string, instruction: Instruction, idempotencyKey?: string): Promise<DispatchResult> {
    return this.#inLine(requestId, async () => {
      for (;;) {
        const stored = this.#active.get(requestId) ?? (await loadRequest(this.db, requestId))
        if (!stored) return { rejection: { code: 'request_closed', message: 'This request has been erased.' } }
        const result = await this.#apply(stored, instruction, idempotencyKey)
        if (result) return result
      }
    })
  }

  /** Resolves when every command given so far is done. */
  async drained(): Promise<void> {
    await Promise.all(this.#lastInLine.values())
  }

  /** Gives null if somebody else committed first. */
  async #apply(
    before: StoredRequest,
    instruction: Instruction,
    idempotencyKey?: string,
  ): Promise<DispatchResult | null> {
    const at = Date.now()
    const advanced = await this.#advance(before.state, { ...instruction, at })
    if ('rejection' in advanced) return advanced

    const { state, events, effects } = advanced
    const requestId = state.facts.id
    const standing = standingOf(state, at)
    // Forgotten first, so that after a failed commit the request is read from the database again.
    this.#active.delete(requestId)
    const after = await commitRequest(this.db, before, { state, events, standing, at, idempotencyKey })
    if (!after) return null

    if (isBusy(state)) this.#active.set(requestId, after)
    this.commits.emit('commit', { requestId, standing, effects })
    return { standing }
  }

  /** Looking people up changes nothing, so it is done on the spot and their tasks are part of the same commit. */
  async #advance(state: RequestState, command: Command): Promise<AdvanceResult> {
    const plan = await this.plans.get(state.facts.workflow, state.facts.version)
    const first = advance(plan, state, command, this.limits)
    if ('rejection' in first) return first

    let sum: Advanced = first
    for (let lookup = sum.effects.find(isLookup); lookup; lookup = sum.effects.find(isLookup)) {
      const { step, attempt } = lookup
      const value = (await findPeople(this.db, lookup.work.assignees)) as unknown as Json
      const found: Command = { type: 'work_done', step, attempt, result: { ok: true, value }, at: command.at }
      const next = advance(plan, sum.state, found, this.limits)
      sum = { ...sum, effects: sum.effects.filter((effect) => effect !== lookup) }
      if (!('rejection' in next)) sum = combine(sum, next)
    }
    return sum
  }

  /** Commands for one request run one after another, which saves them from losing races for its revision. */
  #inLine<Result>(requestId: string, task: () => Promise<Result>): Promise<Result> {
    // SQLite answers at once, so without this pause a busy request would keep timers and sockets waiting.
    const result = (this.#lastInLine.get(requestId) ?? Promise.resolve()).then(() => nextTick()).then(task)
    const leaveLine = (): void => {
      if (this.#lastInLine.get(requestId) === settled) this.#lastInLine.delete(requestId)
    }
    const settled = result.then(leaveLine, leaveLine)
    this.#lastInLine.set(requestId, settled)
    return result
  }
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

function isBusy(state: RequestState): boolean {
  return state.hasBacklog || [...openSteps(state.root)].some((step) => step.status === 'running')
}
