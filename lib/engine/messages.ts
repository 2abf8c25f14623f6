// What goes into `advance`, and what comes out.

import type { EngineLimits } from '../limits'
import type { Field, FieldProblem } from '../nodes/fields'
import type { Answer, Decision, Person, Remark } from '../nodes/kind'
import type { VariableWrite } from '../nodes/reducers'
import type { Exchange, Fault, Work, WorkResult } from '../nodes/work'
import type { Json, JsonObject } from '../value'
import type { Address } from '../workflow/addresses'
import type { Plan } from '../workflow/plan'
import type { Find } from './purge/by-path'
import type { Layout } from './purge/in-state'
import type { Keeper } from './purge/traces'
import type { ClosedStepStatus, Closing, OpenStepStatus, Override, RequestState, StepError } from './state'

/** What is the same for all requests of an installation. */
export interface Installation {
  limits: EngineLimits
  callbackUrl(requestId: string, ticket: number): string
  /** Tells what each step can see as it starts. Only a test asks for that. */
  tracesData?: boolean
}

/** The data that a step's expressions can read. */
export interface StepData {
  input: JsonObject
  vars: JsonObject
  steps: JsonObject
  item?: Json
  index?: number
}

/** A person's hand in a request: who, and why. */
export interface Intervention {
  by: Person
  reason: string | null
}

/** The fields and variables to replace. */
export interface Corrections {
  input?: JsonObject
  vars?: JsonObject
}

export type Instruction =
  /** Does whatever is due: timers, queued work, and what the hop limit held back. `isRecovery`: its job was lost. */
  | { type: 'wake'; isRecovery?: boolean }
  | { type: 'work_done'; step: number; attempt: number; result: WorkResult }
  /** Whoever was doing this attempt is gone. */
  | { type: 'work_stalled'; step: number; attempt: number }
  | {
      type: 'answer'
      step: number
      task: string
      by: Person
      decision: Decision
      comment: string | null
      values?: JsonObject
      /** Changes to the fields that the task may edit, by their keys in its `access`. */
      edits?: JsonObject
      /** The revision of the values that the person saw. */
      revision?: number
    }
  | ({ type: 'reassign'; step: number; task: string; to: Person } & Intervention)
  /** The task's person has gone out of the office, or has left. `to` is their substitute or manager, if they have one. */
  | { type: 'hand_over'; step: number; task: string; to: Person | null; because: 'absent' | 'deactivated' }
  | { type: 'nudge'; step: number; by: Person }
  /** `form` is a Trigger or Input of the request's own workflow. */
  | ({ type: 'correct'; form: string; values: JsonObject } & Intervention)
  | { type: 'callback'; ticket: number; body: Json }
  | { type: 'report_progress'; ticket: number; report: JsonObject }
  | ({ type: 'retry'; step: number; corrections?: Corrections } & Intervention)
  | ({ type: 'fail'; step: number } & Intervention)
  | ({ type: 'move'; target: Plan } & Intervention)
  | ({ type: 'skip'; step: number; port: string | null; output: Json } & Intervention)
  | ({ type: 'cancel' | 'withdraw' } & Intervention)

/** `at` is the engine's only clock, in epoch milliseconds. `room` is how much work its process can begin now. */
export type Command = Instruction & { at: number; room?: number }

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
  | 'attempt_failed'
  | 'blocked'
  | 'recovered'
  | 'retried'
  | 'failed'
  | 'moved'
  | 'forked'
  | 'continued'
  | 'skipped'
  | 'cancelled'
  | 'withdrawn'
  | 'stopped'
  | 'logged'
  | 'found'
  | 'reassigned'
  | 'escalated'
  | 'nudged'
  | 'amended'

export interface Note {
  kind: NoteKind
  step?: number
  by?: Person
  text?: string | null
  /** Between which versions it was moved. */
  versions?: { from: number; to: number }
  corrections?: Corrections
  amendments?: Amendment[]
  /** What the directory answered, kept for replay. */
  found?: Json
  error?: StepError
}

/** A change to a value that somebody had submitted. Null stands for none. */
export interface Amendment {
  /** As in a task's `access`. */
  key: string
  label: string
  before: Json
  after: Json
}

/** What a task shows of a form that was filled in before it. Hidden fields and their values are not in it. */
export interface ShownForm {
  node: string
  name: string
  isTrigger: boolean
  /** Empty if the form takes any object. */
  fields: Field[]
  values: JsonObject
  editable: string[]
}

/** How a task came to somebody other than the person it was meant for. */
export type Passage = 'absent' | 'escalated' | 'reassigned' | 'deactivated'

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
  | { type: 'step_saw'; step: number; data: StepData }
  | { type: 'called'; step: number; attempt: number; exchanges: Exchange[]; fault?: Fault }
  | { type: 'step_moved'; step: number; within?: string }
  | { type: 'input_corrected'; input: JsonObject }
  | { type: 'loop_advanced'; step: number; started: number; finished: number; total: number | null }
  | { type: 'progress_reported'; step: number; progress: JsonObject }
  | ({ type: 'step_ended'; step: number; attempts: number } & StepEnding)
  | TaskOpened
  | { type: 'task_updated'; task: string; forms: ShownForm[]; revision: number }
  | { type: 'task_reminded'; task: string; nudgedBy?: Person }
  | { type: 'task_orphaned'; task: string }
  | { type: 'task_submitted'; task: string }
  | { type: 'task_refused'; task: string; error: StepError }
  | { type: 'task_answered'; task: string; answer: Answer; values?: JsonObject }
  | { type: 'task_dropped'; task: string; reason: string }
  | Purged
  | ({ type: 'noted' } & Note)
  | { type: 'runaway_stopped'; workflow: string; nodeName: string; reason: Override['reason'] }
  | ({ type: 'request_closed' } & Closing)

interface StepStarted {
  type: 'step_started'
  step: number
  node: string
  name: string
  kind: string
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
  nodeName: string
  fields: Field[] | null
  /** What its own form holds at first. */
  values?: JsonObject
  sentBack?: Remark
  forms: ShownForm[]
  revision: number
  /** Whether any field is kept from its person. */
  hidesFields: boolean
  person: Person
  onBehalfOf?: Person
  passage?: Passage
  allowReassign: boolean
  title: string
  decisions: Decision[]
  dueAt: number | null
}

/** Has the history wiped as the state has been. It holds the wiped values, and is itself stored nowhere. */
export interface Purged {
  type: 'purged'
  /** The step that called the purging workflow. 0 for the request's own. */
  call: number
  fields: Address[]
  layout: Layout
  finds: Find[]
  keepers: Keeper[]
}

export interface Perform {
  type: 'perform'
  step: number
  attempt: number
  work: Work
  timeoutMs: number
  turnAt?: number
}

/** To be carried out once the new state is committed. `wipe`: the database's files may still hold what was purged. */
export type Effect = Perform | { type: 'abort' | 'wipe'; step: number }

export interface Rejection {
  code:
    | 'request_closed'
    | 'stale_result'
    | 'not_blocked'
    | 'task_closed'
    | 'decision_not_offered'
    | 'invalid_input'
    | 'invalid_port'
    | 'cannot_move'
    | 'purged'
    | 'callback_closed'
    | 'too_many_reports'
    | 'values_changed'
    | 'cannot_reassign'
    | 'nudged_recently'
    | 'not_submitted'
    | 'withdrawing'
    | 'busy'
  message: string
  fields?: FieldProblem[]
}

export interface Advanced {
  state: RequestState
  events: EngineEvent[]
  effects: Effect[]
}

export type AdvanceResult = Advanced | { rejection: Rejection }
