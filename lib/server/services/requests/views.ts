// Times are ISO 8601, in UTC.
import type { NoteKind, Override, RequestStatus, StepStatus } from '../../../engine'
import type { Field } from '../../../nodes/fields'
import type { Person } from '../../../nodes/kind'
import type { VariableWrite } from '../../../nodes/reducers'
import type { Json, JsonObject } from '../../../value'
import type { Outline } from '../../../workflow/outline'
import type { TaskView } from '../tasks/views'

export interface ErrorView {
  code: string
  node: string
  message: string
  /** May quote request data. Left out of lists, and for those who may not see the data of steps. */
  detail?: string | null
}

/** Holds no request data. */
export interface RequestSummary {
  id: string
  /** Short, for people: "#12". */
  number: number
  workflow: string
  workflowName: string
  version: number
  status: RequestStatus
  requester: Person
  /** Why it failed, or why it is blocked. */
  error: ErrorView | null
  /** Set if loop protection stopped it. It then reads `completed`, but did not succeed. */
  override: Override | null
  createdAt: string
  updatedAt: string
  closedAt: string | null
}

export interface RequestView extends RequestSummary {
  input: JsonObject
  output: Json
}

export interface StepView {
  id: string
  node: string
  status: StepStatus
  /** The first of `ports`. */
  port: string | null
  /** The ports that it left by. Only a Decision can leave by several. */
  ports: string[]
  attempts: number
  /** Why it failed or is blocked, or why its last try failed if it is waiting to try again. */
  error: ErrorView | null
  /** Why it was skipped or cancelled. */
  reason: string | null
  startedAt: string
  /** When it took its present status. For a closed step, when it ended. */
  changedAt: string
  /** When a waiting step times out, or tries again. */
  dueAt: string | null
}

export interface StepDetail extends StepView {
  output: Json
  /** What an Update changed. */
  writes: VariableWrite[]
}

export interface NoteView {
  id: string
  /** Null where it is about the whole request. */
  step: string | null
  kind: NoteKind
  at: string
  by: Person | null
  /** The reason that a person gave, or what a script logged. */
  text: string | null
  error: ErrorView | null
}

/** What changes as a request goes on. */
export interface Progress {
  request: RequestSummary
  /** Oldest first. Of a long history, the latest steps and all that are open. */
  steps: StepView[]
  stepsLeftOut: number
  /** Everybody's tasks on those steps. */
  tasks: TaskView[]
  notes: NoteView[]
  /** What the viewer may do now. */
  can: { repair: boolean; cancel: boolean; withdraw: boolean; erase: boolean; seeStepData: boolean; edit: boolean }
}

/** What a request's version looks like, without its settings. */
export interface Blueprint extends Outline {
  fields: Field[]
}

export interface BlockedStep {
  request: RequestSummary
  step: StepView
  nodeName: string
}
