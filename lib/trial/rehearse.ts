// Runs the engine with a recording in the place of the world. Nothing is stored, and nothing leaves.

import {
  type Advanced,
  advance,
  type Closing,
  enterAt,
  type Installation,
  type Instruction,
  initialState,
  type OpenStep,
  openSteps,
  type Perform,
  type Rejection,
  type RequestState,
  type RequestStatus,
  type StepData,
  standingOf,
} from '../engine'
import { defaultEngineLimits, type EngineLimits, limits } from '../limits'
import { readMatches } from '../nodes/assignees'
import { type FieldProblem, keepDeclared, settleForm } from '../nodes/fields'
import type { RetryPolicy } from '../nodes/kind'
import { formContextOf } from '../nodes/request-facts'
import { isCall, type PeopleWork, type Work } from '../nodes/work'
import { isEqual, type Json } from '../value'
import type { Stage } from './draft-plan'
import type { Need } from './needs'
import {
  isResultOf,
  mayVary,
  type Prospect,
  prospectOfResult,
  prospectOfWait,
  quietUntil,
  type Situation,
} from './prospects'
import { fingerprintOf, type RecordedResult, type Recording, type StepRecord } from './recording'
import { knownNodesOf } from './renames'
import { Trace, type TracedStep, withStepsUnder } from './trace'

/** `.invalid` is reserved, so a service that is given this address can reach nobody with it. */
export const TRIAL_CALLBACK_URL = 'https://callback.invalid/test'

export interface Errand {
  work: Work
  timeoutMs: number
  step: TracedStep
  question: string
}

export interface World {
  /** Is asked for work that has no recorded result. It gives none for a call that it may not make. */
  perform(errand: Errand): Promise<RecordedResult | undefined>
  /** Lets other work have a turn. It may throw to end the run. */
  pause(): Promise<void>
  limits?: EngineLimits
}

export interface Manner {
  /** The clock moves only as far as the recording reaches, at every open step. Otherwise a step can just wait. */
  isExact?: boolean
  tracesData?: boolean
  /** Runs one node on this data. */
  only?: { node: string; data: StepData }
}

export interface Rehearsal {
  steps: TracedStep[]
  status: RequestStatus
  closing?: Closing
  /** Why it did not start. */
  inputProblems: FieldProblem[]
  /** What it stopped for. */
  needs: Need[]
  /** More was recorded, but from after a time about which some step knows nothing. */
  isCutShort: boolean
  /** It was stopped at `limits.trialSteps`. */
  isTooLong: boolean
  now: number
  /** What it was given for the steps that it took, with what the world added. */
  recording: Recording
}

export function rehearse(stage: Stage, recording: Recording, world: World, manner: Manner = {}): Promise<Rehearsal> {
  return new Run(stage, recording, world, manner).toEnd()
}

class Run {
  readonly #trace = new Trace()
  readonly #installation: Installation
  /** By step: the work that was asked for, and what will come of it. */
  readonly #work = new Map<number, { effect: Perform; prospect?: Prospect }>()
  readonly #progress = new Map<number, { repliesTaken: number; misfit?: string }>()
  readonly #learned: Record<string, StepRecord> = {}
  readonly #inputProblems: FieldProblem[]
  #state: RequestState
  #now: number
  #needs: Need[] = []
  #hasCue = false

  constructor(
    readonly stage: Stage,
    readonly recording: Recording,
    readonly world: World,
    readonly manner: Manner,
  ) {
    const { plan } = stage
    const { facts, input } = recording
    const { only, tracesData } = manner
    this.#installation = {
      limits: world.limits ?? defaultEngineLimits,
      callbackUrl: () => TRIAL_CALLBACK_URL,
      tracesData,
    }
    this.#now = Date.parse(facts.startedAt)
    const form = settleForm(plan.fields, keepDeclared(plan.fields, input), formContextOf(facts, this.#now))
    this.#inputProblems = only ? [] : form.problems
    this.#state = initialState(plan, facts, form.values)
    if (only) this.#take(enterAt(plan, only.node, facts, only.data, this.#installation))
  }

  async toEnd(): Promise<Rehearsal> {
    const { plan, pins } = this.stage
    const inputProblems = this.#inputProblems
    let goesOn = inputProblems.length === 0
    while (goesOn && !this.#isOver() && !this.#isTooLong()) {
      await this.world.pause()
      goesOn = await this.#goOn()
    }

    const steps = this.#ownSteps()
    const records = steps.flatMap(({ key }) => {
      const record = this.#learned[key] ?? this.recording.steps[key]
      return record ? [[key, record]] : []
    })
    return {
      steps,
      status: standingOf(this.#state, this.#now).status,
      closing: this.#trace.closing,
      inputProblems,
      needs: goesOn ? [] : this.#needs,
      isCutShort: !goesOn && this.#hasCue,
      isTooLong: goesOn && !this.#isOver(),
      now: this.#now,
      recording: { ...this.recording, pins, steps: Object.fromEntries(records), nodes: knownNodesOf(plan) },
    }
  }

  /** Does the next thing, and says whether there was any. */
  async #goOn(): Promise<boolean> {
    if (this.#state.hasBacklog) return this.#wakeAt(this.#now)

    const open = [...openSteps(this.#state.root)]
    const prospects: (Prospect & { step: number })[] = []
    for (const step of open) prospects.push({ ...(await this.#prospectOf(step)), step: step.number })
    this.#needs = prospects.flatMap(({ need }) => need ?? [])

    const cued = prospects.flatMap(({ cue, step }) => (cue ? { ...cue, step } : []))
    const [cue] = cued.sort((left, right) => left.at - right.at || left.step - right.step)
    this.#hasCue = cue !== undefined
    const timer = standingOf(this.#state, this.#now).wakeAt ?? Infinity
    const horizon = this.manner.isExact ? Math.min(...prospects.map(({ knownUntil }) => knownUntil)) : Infinity
    if (Math.min(cue?.at ?? Infinity, timer) > horizon) return false

    if (!cue) {
      // Time passes by itself only when no author is needed, or a deadline would run out under their hands.
      const passes = this.manner.isExact || this.#needs.every(({ type }) => type === 'delay')
      return passes && Number.isFinite(timer) && this.#wakeAt(timer)
    }
    if (timer < cue.at || (timer === cue.at && cue.instruction.type !== 'wake')) return this.#wakeAt(timer)

    const rejection = this.#send(cue.instruction, cue.at)
    if (cue.takesReply !== undefined) {
      const repliesTaken = cue.takesReply + (rejection ? 0 : 1)
      this.#progress.set(cue.step, { repliesTaken, misfit: rejection?.message })
    }
    return true
  }

  async #prospectOf(open: OpenStep): Promise<Prospect> {
    const step = this.#trace.step(open.number)
    const record = this.recording.steps[step.key]
    const situation = { state: this.#state, now: this.#now, open, step, record: record ?? {} }

    const problem = step.within ? undefined : this.stage.unfinished.get(step.node)
    if (problem) return { need: { type: 'fix', step, problem }, knownUntil: this.#now }
    const asked = this.#work.get(open.number)
    if (asked && open.job) {
      asked.prospect ??= await this.#prospectOfWork(situation, asked.effect, open.job.policy)
      return asked.prospect
    }
    if (open.status !== 'waiting' || open.children?.length || open.submission) return { knownUntil: Infinity }

    const prospect = prospectOfWait(situation, this.#progress.get(open.number) ?? { repliesTaken: 0 })
    // A Delay that is new needs nothing from outside.
    return prospect.need?.type === 'delay' && !record ? { ...prospect, knownUntil: Infinity } : prospect
  }

  async #prospectOfWork(situation: Situation, effect: Perform, policy: RetryPolicy): Promise<Prospect> {
    const { step, record, now } = situation
    const { work, timeoutMs } = effect
    // What comes of a mail depends on whom it goes to, and not on what it says.
    const question = fingerprintOf(work.type === 'mail' ? [work.to, work.cc] : work)
    const asking = { question, policy: fingerprintOf(policy) }
    if (work.type === 'people')
      return prospectOfResult(effect, await this.#lookUp(situation, { work, timeoutMs, step, question }), now)
    if (isCall(work)) step.call = work
    if (work.type === 'mail') step.mail = work

    if (record.result && isResultOf(record, question, policy)) {
      this.#learned[step.key] = { ...record, ...asking }
      return prospectOfResult(effect, record.result, now + (record.tookMs ?? 0))
    }
    if (this.manner.isExact && work.type === 'script' && mayVary(work)) {
      const message = `"${step.name}" would have to run again, and it reads the clock or random numbers.`
      return { need: { type: 'fix', step, problem: { code: 'script', node: step.node, message } }, knownUntil: now }
    }
    const result = await this.world.perform({ work, timeoutMs, step, question })
    if (result) {
      // It takes as long as it did before, or every later step that reads the clock would differ.
      const { tookMs = 0 } = record
      this.#learned[step.key] = { tookMs, question, result }
      return prospectOfResult(effect, result, now + tookMs)
    }
    if (!isCall(work) && work.type !== 'mail') throw new Error(`The world gave no result for ${work.type} work`)
    const hasChanged = record.result !== undefined
    return {
      need: { type: 'call', step, work, timeoutMs, question, hasChanged },
      knownUntil: hasChanged ? now : quietUntil(situation),
    }
  }

  /** The directory as it was then, wherever it is asked the same. */
  async #lookUp({ step, record }: Situation, errand: Errand & { work: PeopleWork }): Promise<RecordedResult> {
    const earlier = this.#learned[step.key]?.lookups ?? []
    const recorded = record.lookups?.[earlier.length]
    const isSame =
      recorded &&
      isEqual(
        recorded.map(({ assignee }) => assignee),
        errand.work.assignees,
      )
    const result = isSame ? { ok: true as const, value: recorded as unknown as Json } : await this.world.perform(errand)
    if (!result?.ok) throw new Error('People could not be looked up')
    this.#learned[step.key] = { ...record, lookups: [...earlier, readMatches(result.value)] }
    return result
  }

  #wakeAt(at: number): true {
    this.#send({ type: 'wake' }, at)
    return true
  }

  #send(instruction: Instruction, at: number): Rejection | undefined {
    this.#now = Math.max(this.#now, at)
    if (instruction.type === 'work_done') this.#work.delete(instruction.step)
    const result = advance(this.stage.plan, this.#state, { ...instruction, at: this.#now }, this.#installation)
    if ('rejection' in result) return result.rejection
    this.#take(result)
    return undefined
  }

  #take({ state, events, effects }: Advanced): void {
    this.#state = state
    for (const event of events) this.#trace.take(event)
    for (const effect of effects) {
      if (effect.type === 'perform') this.#work.set(effect.step, { effect })
      else this.#work.delete(effect.step)
    }
  }

  #isTooLong(): boolean {
    return this.#trace.steps.length > limits.trialSteps
  }

  #isOver(): boolean {
    const status = this.#soleStep()?.status ?? 'running'
    return this.#state.closedAs !== null || (status !== 'running' && status !== 'waiting')
  }

  #soleStep(): TracedStep | undefined {
    const { only } = this.manner
    return only && this.#trace.steps.find(({ node, within }) => node === only.node && !within)
  }

  /** With one node on trial, the steps around it are scaffolding. */
  #ownSteps(): TracedStep[] {
    if (!this.manner.only) return this.#trace.steps
    const sole = this.#soleStep()
    return sole ? withStepsUnder(sole, this.#trace.steps) : []
  }
}
