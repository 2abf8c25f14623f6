import { EventEmitter } from 'node:events'
import { setImmediate as nextTick } from 'node:timers/promises'
import {
  type Effect,
  type EngineEvent,
  type Installation,
  type Instruction,
  type Rejection,
  type RequestState,
  type Standing,
  standingOf,
} from '../../engine'
import { type Application, QueueFull } from '../db/admission-queue'
import { type Change, commitRequest, loadRequest, type StoredRequest } from '../db/request-store'
import type { Db } from '../db/types'
import { ValueStore } from '../db/value-store'
import { ActiveRequests } from './active-requests'
import { advanceWithLookups } from './lookups'
import type { Plans } from './plans'

export interface Committed {
  requestId: string
  standing: Standing
  events: EngineEvent[]
  effects: Effect[]
  /** The queued requests that may start now. */
  admitted: string[]
}

export type DispatchResult = Committed | { rejection: Rejection }

/** The one door for change: load a request, advance it, and commit under the revision that was read. */
export class Dispatcher {
  /** Emits `commit` once a change is on disk. */
  readonly commits = new EventEmitter<{ commit: [Committed] }>()
  readonly #active = new ActiveRequests()
  readonly #lastInLine = new Map<string, Promise<unknown>>()

  constructor(
    readonly db: Db,
    readonly plans: Plans,
    readonly installation: Installation,
  ) {}

  async start(state: RequestState, idempotencyKey?: string): Promise<void> {
    await this.#inLine(state.facts.id, () => this.#apply(unwritten(state), { type: 'wake' }, idempotencyKey))
  }

  /** Adds a request to its workflow's queue, and starts it if there is room. */
  async enqueue(
    state: RequestState,
    application: Application,
    idempotencyKey?: string,
  ): Promise<'taken' | 'full' | 'full_for_key'> {
    const { id } = state.facts
    const at = Date.now()
    const standing = { ...standingOf(state, at), wakeAt: null }
    const change = { state, events: [], standing, at, idempotencyKey, holdsPlace: true, application }
    try {
      const committed = await this.#inLine(id, () => this.#commit(unwritten(state), change, []))
      if (committed?.admitted.includes(id)) await this.dispatch(id, { type: 'wake' })
      return 'taken'
    } catch (error) {
      if (!(error instanceof QueueFull)) throw error
      return error.isForKey ? 'full_for_key' : 'full'
    }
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
    while (this.#lastInLine.size > 0) await Promise.all(this.#lastInLine.values())
  }

  /** Gives null if somebody else committed first. */
  async #apply(
    before: StoredRequest,
    instruction: Instruction,
    idempotencyKey?: string,
  ): Promise<DispatchResult | null> {
    const { workflow, version } = before.state.facts
    const plan = await this.plans.get(workflow, version)
    const at = Date.now()
    const advanced = await advanceWithLookups(this.db, plan, before.state, { ...instruction, at }, this.installation)
    if ('rejection' in advanced) return advanced

    const { state, events, effects } = advanced
    const holdsPlace = plan.settings.admission !== undefined
    return this.#commit(
      before,
      { state, events, standing: standingOf(state, at), at, idempotencyKey, holdsPlace },
      effects,
    )
  }

  async #commit(before: StoredRequest, change: Change, effects: Effect[]): Promise<Committed | null> {
    const { state, standing, events } = change
    const requestId = state.facts.id
    // Forgotten first, so that after a failed commit the request is read from the database again.
    this.#active.forget(requestId)
    const commit = await commitRequest(this.db, before, change)
    if (!commit) return null

    if (!change.application) this.#active.offer(commit.after)
    const committed = { requestId, standing, events, effects, admitted: commit.admitted }
    this.commits.emit('commit', committed)
    return committed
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

function unwritten(state: RequestState): StoredRequest {
  return { state, revision: 0, values: new ValueStore(state.facts.id) }
}
