// What goes into `advance`, and what comes out.
import type { EngineLimits } from '../limits'
import type { FieldProblem } from '../nodes/fields'
import type { Answer, Decision, Person } from '../nodes/kind'
import type { VariableWrite } from '../nodes/reducers'
import type { Work, WorkResult } from '../nodes/work'
import type { Json, JsonObject } from '../value'
import type { ClosedStepStatus, Closing, OpenStepStatus, Override, RequestState, StepError } from './state'

/** What is the same for all requests of an installation. */
export interface Installation {
  limits: EngineLimits
  callbackUrl(requestId: string, ticket: number): string
}

/** A person's hand in a request: who, and why. */
export interface Intervention {
  by: Person
  reason: string | null
}

export type Instruction =
  /** Does whatever is due: the first steps, timers, and what the hop limit held back. */
  | { type: 'wake' }
  | { type: 'work_done'; step: number; attempt: number; result: WorkResult }
  /** Whoever was doing this attempt is gone. */
  | { type: 'work_stalled'; step: number; attempt: number }
  /** Its worker is stopping, and has not begun it. */
  | { type: 'work_returned'; step: number; attempt: number }
  | {
      type: 'answer'
      step: number
      task: string
      by: Person
      decision: Decision
      comment: string | null
      values?: JsonObject
    }
  | { type: 'callback'; ticket: number; body: Json }
  | { type: 'report_progress'; ticket: number; report: JsonObject }
  | ({ type: 'retry'; step: number } & Intervention)
  | ({ type: 'skip'; step: number; port: string | null; output: Json } & Intervention)
  | ({ type: 'cancel' | 'withdraw' } & Intervention)

/** `at` is the engine's only clock, in epoch milliseconds. */
export type Command = Instruction & { at: number }

export interface StepEnding {
  status: ClosedStepStatus
  ports?: string[]
  output?: Json
  writes?: VariableWrite[]
  error?: StepError
  /** Why it was skipped or cancelled. Free of request data. */
  reason?: string
}

export type NoteKind =
  'attempt_failed' | 'blocked' | 'recovered' | 'retried' | 'skipped' | 'cancelled' | 'withdrawn' | 'stopped' | 'logged'

export interface Note {
  kind: NoteKind
  step?: number
  by?: Person
  text?: string | null
  error?: StepError
}

/** The history. Each is stored in the same transaction as the state that it led to. */
export type EngineEvent = { at: number } & Happening

export type Happening =
  | StepStarted
  | {
      type: 'step_changed'
      step: number
      status: OpenStepStatus
      attempts: number
      isWorking: boolean
      dueAt?: number
      error?: StepError
    }
  | { type: 'loop_advanced'; step: number; started: number; finished: number; total: number | null }
  | { type: 'progress_reported'; step: number; progress: JsonObject }
  | ({ type: 'step_ended'; step: number; attempts: number } & StepEnding)
  | TaskOpened
  | { type: 'task_submitted'; task: string }
  | { type: 'task_refused'; task: string; error: StepError }
  | { type: 'task_answered'; task: string; answer: Answer }
  | { type: 'task_dropped'; task: string; reason: string }
  | ({ type: 'noted' } & Note)
  | { type: 'runaway_stopped'; workflow: string; nodeName: string; reason: Override['reason'] }
  | ({ type: 'request_closed' } & Closing)

export interface StepStarted {
  type: 'step_started'
  step: number
  node: string
  /** The label of the sub-workflow that the node belongs to. */
  within?: string
  /** The loop, sync block or sub-workflow step that it runs under. */
  parent?: number
  iteration?: number
}

export interface TaskOpened {
  type: 'task_opened'
  task: string
  step: number
  node: string
  within?: string
  person: Person
  title: string
  decisions: Decision[]
  dueAt: number | null
}

export interface Perform {
  type: 'perform'
  step: number
  attempt: number
  work: Work
  timeoutMs: number
}

/** To be carried out once the new state is committed. */
export type Effect = Perform | { type: 'abort'; step: number }

export interface Rejection {
  code:
    | 'request_closed'
    | 'stale_result'
    | 'not_blocked'
    | 'task_closed'
    | 'decision_not_offered'
    | 'invalid_input'
    | 'invalid_port'
    | 'callback_closed'
    | 'too_many_reports'
  message: string
  fields?: FieldProblem[]
}

export interface Advanced {
  state: RequestState
  events: EngineEvent[]
  effects: Effect[]
}

export type AdvanceResult = Advanced | { rejection: Rejection }
