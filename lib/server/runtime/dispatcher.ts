import { EventEmitter } from 'node:events'
import {
  type Advanced,
  type Effect,
  type EngineEvent,
  type Installation,
  type Instruction,
  type Rejection,
  standingOf,
} from '../../engine'
import type { RequestFacts } from '../../nodes/request-facts'
import { QueueFull } from '../db/admission-queue'
import { commitRequest } from '../db/commit'
import { type Due, NOT_DUE } from '../db/driver'
import { type Change, type Creation, loadRequest, type StoredRequest } from '../db/request-store'
import { TooManyStarts } from '../db/start-limit'
import { ValueStore } from '../db/value-store'
import { ActiveRequests } from './active-requests'
import type { Backend } from './backend'
import { advanceWithLookups, countWork } from './lookups'
import type { Plans } from './plans'
import type { Room } from './room'

export interface Committed {
  requestId: string
  /** Nobody else knows of it yet. */
  isNew: boolean
  isSettled: boolean
  /** Whether someone may be waiting to hear how their form was taken. */
  concernsSubmitter: boolean
  due: Due
  effects: Effect[]
  leaseUntil: number
  /** The queued requests that may start now. */
  admitted: string[]
  /** Whether it may have left mail to send. */
  hasNotices: boolean
}

/** The history that a commit wrote. */
export interface Recorded {
  facts: RequestFacts
  events: EngineEvent[]
  isNew: boolean
  tookMs: number
}

export type DispatchResult = Committed | { rejection: Rejection }

/** What is committed together with a command. */
export type Extras = Pick<Change, 'idempotencyKey' | 'alongside'>

/** The one door for change: load a request, advance it, and commit under the revision that was read. */
export class Dispatcher {
  /** Emits `commit` once a change is on disk. Whoever begins its work gives the room for that back. */
  readonly commits = new EventEmitter<{ commit: [Committed]; recorded: [Recorded] }>()
  readonly #active = new ActiveRequests()
  readonly #lastInLine = new Map<string, Promise<unknown>>()

  constructor(
    readonly backend: Backend,
    readonly plans: Plans,
    readonly installation: Installation,
    readonly room: Room,
    readonly leaseMs: number,
    readonly hasSmtp: boolean,
  ) {}

  /** Adds a request and starts it, unless it has to wait in its workflow's queue, or its idempotency key is taken. */
  async create(
    { state, events }: Pick<Advanced, 'state' | 'events'>,
    creation: Creation & { idempotencyKey?: string },
  ): Promise<'taken' | 'repeated' | 'full' | 'full_for_key' | Pick<TooManyStarts, 'limit' | 'freeAt'>> {
    const { id } = state.facts
    const unwritten = { state, revision: 0, holdsPlace: false, values: new ValueStore(id) }
    try {
      if (!creation.application) {
        const started = await this.#inLine(id, () => this.#apply(unwritten, { type: 'wake' }, creation, events))
        return started ? 'taken' : 'repeated'
      }
      const committed = await this.#inLine(id, () =>
        this.#commit(unwritten, { state, events, effects: [] }, Date.now(), creation),
      )
      if (!committed) return 'repeated'
      if (committed.admitted.includes(id)) await this.dispatch(id, { type: 'wake' })
      return 'taken'
    } catch (error) {
      if (error instanceof TooManyStarts) return error
      if (!(error instanceof QueueFull)) throw error
      return error.isForKey ? 'full_for_key' : 'full'
    }
  }

  dispatch(requestId: string, instruction: Instruction, extras: Extras = {}): Promise<DispatchResult> {
    return this.#inLine(requestId, async () => {
      for (;;) {
        const remembered = this.#active.get(requestId)
        const stored = remembered ?? (await loadRequest(this.backend, requestId))
        if (!stored) return { rejection: { code: 'request_closed', message: 'This request has been erased.' } }
        const result = await this.#apply(stored, instruction, extras)

        // No revision is checked for a rejection, and another process may have changed what is remembered here.
        if (result && 'rejection' in result && remembered && this.backend.isShared) this.#active.forget(requestId)
        else if (result) return result
      }
    })
  }

  /** Whether this process has the request in hand, and its last commit here left it `running`. */
  isRunningHere(requestId: string): boolean {
    const remembered = this.#active.get(requestId)
    return remembered !== undefined && standingOf(remembered.state, Date.now()).status === 'running'
  }

  /** Resolves when every command given so far is done. */
  async drained(): Promise<void> {
    while (this.#lastInLine.size > 0) await Promise.all(this.#lastInLine.values())
  }

  /** Gives null if somebody else committed first. */
  async #apply(
    before: StoredRequest,
    instruction: Instruction,
    extras: Partial<Change>,
    earlier: EngineEvent[] = [],
  ): Promise<DispatchResult | null> {
    const { workflow, version } = before.state.facts
    const plan = await this.plans.get(workflow, version)
    const at = Date.now()
    const advanced = await advanceWithLookups(this, plan, before.state, { ...instruction, at })
    if ('rejection' in advanced) return advanced

    let committed: Committed | null = null
    try {
      const postage = { hasSmtp: this.hasSmtp, timeZone: plan.settings.calendar?.timeZone }
      const events = [...earlier, ...advanced.events]
      committed = await this.#commit(before, { ...advanced, events }, at, { ...extras, postage })
      return committed
    } finally {
      if (!committed) this.room.giveBack(countWork(advanced))
    }
  }

  async #commit(
    before: StoredRequest,
    { state, events, effects }: Advanced,
    at: number,
    extras: Partial<Change>,
  ): Promise<Committed | null> {
    const requestId = state.facts.id
    const isNew = before.revision === 0
    const standing = standingOf(state, at)
    const stood = standingOf(before.state, at)
    const wasDue = isNew ? NOT_DUE : stood
    const leaseUntil = at + this.leaseMs
    // Forgotten first, so that after a failed commit the request is read from the database again.
    this.#active.forget(requestId)
    const begunAt = performance.now()
    const change = { ...extras, state, events, standing, wasDue, at, leaseUntil }
    const commit = await commitRequest(this.backend, before, change)
    if (!commit) return null
    const tookMs = performance.now() - begunAt

    if (!extras.application) this.#active.offer(commit.after)
    const committed: Committed = {
      requestId,
      isNew,
      isSettled: standing.status !== 'running',
      concernsSubmitter: stood.isBeingChecked || events.some(({ type }) => type.startsWith('task_')),
      due: extras.application ? NOT_DUE : standing,
      effects,
      leaseUntil,
      admitted: commit.admitted,
      hasNotices: commit.hasNotices,
    }
    this.commits.emit('commit', committed)
    this.commits.emit('recorded', { facts: state.facts, events, isNew, tookMs })
    return committed
  }

  /** Commands for one request run one after another, which saves them from losing races for its revision. */
  #inLine<Result>(requestId: string, task: () => Promise<Result>): Promise<Result> {
    const result = (this.#lastInLine.get(requestId) ?? Promise.resolve()).then(task)
    const leaveLine = (): void => {
      if (this.#lastInLine.get(requestId) === settled) this.#lastInLine.delete(requestId)
    }
    const settled = result.then(leaveLine, leaveLine)
    this.#lastInLine.set(requestId, settled)
    return result
  }
}
