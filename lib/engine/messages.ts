// What goes into `advance`, and what comes out.
import type { Answer, Decision, Person } from '../nodes/kind'
import type { VariableWrite } from '../nodes/reducers'
import type { Work, WorkResult } from '../nodes/work'
import type { Json } from '../value'
import type { ClosedRequestStatus, ClosedStepStatus, OpenStepStatus, RequestState, StepError } from './state'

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
  | { type: 'answer'; step: number; task: string; by: Person; decision: Decision; comment: string | null }
  | ({ type: 'retry'; step: number } & Intervention)
  | ({ type: 'skip'; step: number; port: string | null; output: Json } & Intervention)
  | ({ type: 'cancel' | 'withdraw' } & Intervention)

/** `at` is the engine's only clock, in epoch milliseconds. */
export type Command = Instruction & { at: number }

export interface Override {
  reason: 'loop_protection' | 'step_budget'
  node: string
}

export interface Closing {
  status: ClosedRequestStatus
  output?: Json
  error?: StepError
  override?: Override
}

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
  'attempt_failed' | 'blocked' | 'recovered' | 'retried' | 'skipped' | 'cancelled' | 'withdrawn' | 'logged'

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
  | { type: 'step_started'; step: number; node: string }
  | { type: 'step_changed'; step: number; status: OpenStepStatus; attempts: number; dueAt?: number; error?: StepError }
  | ({ type: 'step_ended'; step: number; attempts: number } & StepEnding)
  | TaskOpened
  | { type: 'task_answered'; task: string; answer: Answer }
  | { type: 'task_dropped'; task: string; reason: string }
  | ({ type: 'noted' } & Note)
  | ({ type: 'request_closed' } & Closing)

export interface TaskOpened {
  type: 'task_opened'
  task: string
  step: number
  node: string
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
  code: 'request_closed' | 'stale_result' | 'not_blocked' | 'task_closed' | 'decision_not_offered' | 'invalid_port'
  message: string
}

export interface Advanced {
  state: RequestState
  events: EngineEvent[]
  effects: Effect[]
}

export type AdvanceResult = Advanced | { rejection: Rejection }
