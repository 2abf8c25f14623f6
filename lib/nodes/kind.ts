// What a kind of node tells the checks, the editor and the engine about itself.
import type { z } from 'zod'
import type { Shape } from '../expression/shape'
import type { Json, JsonObject } from '../value'
import type { Operations } from './call/operation'
import type { Span } from './duration'
import { StepFailure } from './failure'
import type { Field } from './fields'
import type { VariableWrite } from './reducers'
import type { ScriptWork, Work } from './work'

export interface Person {
  id: string
  email: string
  name: string
}

/** `submit` answers a form. */
export type Decision = 'approve' | 'reject' | 'send_back' | 'submit'

export interface Answer {
  by: Person
  /** Whose task it was, if it was passed on. */
  onBehalfOf?: Person
  at: number
  decision: Decision
  comment: string | null
}

/** Where the tasks of a step stand. */
export interface Poll {
  answers: Answer[]
  /** How many more there can be. */
  unanswered: number
  /** What the latest answer filled in. */
  values?: JsonObject
}

/** A setting that holds code. */
export interface Formula {
  /** Its path in the config, such as `rules.0.when`. */
  setting: string
  language: 'expression' | 'text' | 'script'
  source: string
  /** A loop evaluates it at the end of an iteration, so it sees the nodes inside. */
  seesIteration?: boolean
}

export interface RetryPolicy {
  retries: number
  retryDelayMs: number
  /** One deadline for all attempts. */
  timeoutMs: number
  /** Whether doing the work twice is harmless. */
  repeatable: boolean
}

export type EndStatus = 'completed' | 'rejected' | 'failed'

/** What a step does next. To fail, it throws a `StepFailure`. */
export type Outcome =
  | Leave
  | { type: 'work'; work: Work; policy: RetryPolicy }
  | Ask
  | { type: 'wait'; dueAt: number }
  /** Waits for a call to the node's callback URL. */
  | { type: 'listen'; dueAt: number | null }
  /** Runs the body once for each item or, with no items, for as long as `onIterationEnd` asks for another. */
  | { type: 'loop'; items: Json[] | null; atOnce: number; maxIterations: number }
  | { type: 'sync'; budgetMs: number; failOnError: boolean }
  | { type: 'call'; workflow: string; input: Json }
  /** `fields` are expressions that are plain paths. */
  | { type: 'purge'; fields: string[] }
  | { type: 'finish'; status: EndStatus; result: Json; port?: string; output?: Json }

export interface TaskTerms {
  decisions: Decision[]
  title?: string
  access?: Record<string, 'hidden' | 'read' | 'edit'>
  timeout?: Span
  remindEvery?: Span
  escalateAfter?: Span
  escalateTo?: string[]
  workingHours?: boolean
  allowReassign?: boolean
  /** The id of someone who must not come to hold a task, by whatever way. */
  barred?: string
}

export interface Ask {
  type: 'ask'
  /** A seat gives one answer, by whichever of its people is first. */
  seats: { person: Person; substitute?: Person }[][]
  /** The assignees whose turns come after these seats, one by one, each with those who alone can take it. */
  upcoming?: { assignee: string; reservedFor?: string }[]
  terms: TaskTerms
}

/** Why a request was sent back. */
export interface Remark {
  by: Person
  comment: string | null
}

export interface Leave {
  type: 'leave'
  ports: string[]
  output?: Json
  writes?: VariableWrite[]
  pathsAtOnce?: number
  /** For the history alone: what a sync block has handed on from the nodes inside it. */
  record?: { output: Json; writes: VariableWrite[] }
  /** Someone has just filled in a form, and waits for the sync blocks that come straight after it. */
  isSubmission?: boolean
  /** For the forms that are filled in again because of this. */
  remark?: Remark
}

/** What an expression sees in place of the step's own. */
export interface Replaced {
  vars?: JsonObject
  index?: number
}

/** What a step can see. `setting` names the place in errors. */
export interface StepContext {
  now: number
  requester: Person
  /** The key of the workflow that the node is in, and the operations that its version froze. */
  workflow: string
  operations: Operations
  input: JsonObject
  vars: JsonObject
  /** What this node's form held in the pass before a send-back. */
  earlier: JsonObject | undefined
  hasEdge(port: string): boolean
  evaluate(source: string, setting: string, replaced?: Replaced): Json
  /** Evaluates to true or false. */
  test(source: string, setting: string, replaced?: Replaced): boolean
  text(source: string, setting: string): string
  /** A text that is one `{{ expression }}` and nothing else gives that value as it is. */
  textOrValue(source: string, setting: string): Json
  url(source: string, setting: string): string
  script(code: string): ScriptWork
}

/** The kinds of one family share a colour. */
export type Family = 'boundary' | 'people' | 'outside' | 'data' | 'flow'

export interface NodeKind<Config = unknown> {
  title: string
  description: string
  /** `icon` is the name of a Lucide icon, such as `ShieldCheck`. */
  look: { icon: string; family: Family }
  config: z.ZodType<Config>
  /** The config of a node fresh from the palette. */
  blank: JsonObject
  /** Whether it has a `failure` port besides the others. */
  canFail: boolean
  /** Other nodes can stand inside it. */
  container?: 'loop' | 'sync'
  /** It waits for a person, a timer or an outside system. */
  waits?: boolean
  /** It does something that the world outside can notice. */
  actsOutside?: boolean
  /** It only routes or keeps data, so participants are not told that it comes next. */
  isPlumbing?: boolean
  /** The form that its step puts to someone. */
  fields?(config: Config): Field[]
  /** What its form holds at first, unless it has been filled in before. */
  prefill?(config: Config, context: StepContext): JsonObject
  /** Takes the config as written, since the editor draws ports while it is still wrong. */
  ports(written: JsonObject): string[]
  /** Whether a step can leave by several of its ports at once. */
  leavesBySeveral?(config: Config): boolean
  /** Ports that, with no edge, are never taken or are an error, and so do not end the path. */
  portsNeedingEdge?: string[]
  formulas?(config: Config): Formula[]
  /** The fields of `steps.<id>`, or `any` if they are not known before it runs. Absent if it has no output. */
  output?(config: Config): string[] | 'any'
  /** What more is known of `steps.<id>`, for the editor. `infer` gives the shape of a setting that is an expression. */
  outputShape?(written: JsonObject, infer: (source: Json | undefined) => Shape, operations: Operations): Shape
  /** As a join it waits for `all` by default. `first` cancels the other paths, and `eager` leaves them be. */
  joining?(config: Config): 'all' | 'first' | 'eager'

  run(config: Config, context: StepContext): Outcome
  /** Its work, callback or sub-workflow gave a result. By default the step leaves by `out` with it. */
  onResult?(config: Config, result: Json, context: StepContext): Outcome
  /** Someone answered. With no outcome, the step waits for more answers. */
  onAnswer?(config: Config, poll: Poll, context: StepContext): Outcome | undefined
  /** The time that it waited for has come. */
  onDue?(config: Config, poll: Poll, context: StepContext): Outcome
  /** `context` is that of the iteration. */
  onIterationEnd?(config: Config, context: StepContext): { result?: Json; again?: boolean }
  onLoopEnd?(config: Config, loop: { iterations: number; results: Json[] }): Outcome
  /** An admin skips the blocked step. By default it leaves by their port with their output. */
  onSkip?(config: Config, given: { ports: string[]; output: Json }, context: StepContext): Outcome
}

export function defineKind<Config>(kind: NodeKind<Config>): NodeKind<Config> {
  return kind
}

export function leave(port: string, output?: Json): Leave {
  return { type: 'leave', ports: [port], output }
}

/** Lists a setting as a formula, if it is set. */
export function formula(language: Formula['language'], setting: string, source: string | undefined): Formula[] {
  return source === undefined ? [] : [{ setting, language, source }]
}

/** What a waiting step does when its time is up: it leaves by `timeout`, and fails if that has no edge. */
export function timeOut(context: StepContext, message: string, output?: Json): Outcome {
  if (!context.hasEdge('timeout')) throw new StepFailure({ code: 'timeout', message })
  return leave('timeout', output)
}
