// What a kind of node tells the checks, the editor and the engine about itself.
import type { z } from 'zod'
import type { Json, JsonObject } from '../value'
import type { VariableWrite } from './reducers'
import type { ScriptWork, Work } from './work'

export interface Person {
  id: string
  email: string
  name: string
}

export type Decision = 'approve' | 'reject' | 'send_back'

export interface Answer {
  by: Person
  at: number
  decision: Decision
  comment: string | null
}

/** Where the tasks of a step stand. */
export interface Poll {
  answers: Answer[]
  unanswered: number
}

/** A setting that holds code. */
export interface Formula {
  /** Its path in the config, such as `rules.0.when`. */
  setting: string
  language: 'expression' | 'text' | 'script'
  source: string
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
  | { type: 'leave'; ports: string[]; output?: Json; writes?: VariableWrite[]; pathsAtOnce?: number }
  | { type: 'work'; work: Work; policy: RetryPolicy }
  | { type: 'ask'; people: Person[]; title: string | null; decisions: Decision[]; dueAt: number | null }
  | { type: 'finish'; status: EndStatus; result: Json; port?: string; output?: Json }

/** What a step can see. `setting` names the place in errors. */
export interface StepContext {
  now: number
  requester: Person
  input: JsonObject
  vars: JsonObject
  hasEdge(port: string): boolean
  evaluate(source: string, setting: string, replaced?: { vars: JsonObject }): Json
  /** Evaluates to true or false. */
  test(source: string, setting: string): boolean
  text(source: string, setting: string): string
  url(source: string, setting: string): string
  script(code: string): ScriptWork
}

export interface NodeKind<Config = unknown> {
  title: string
  description: string
  config: z.ZodType<Config>
  /** The config of a node fresh from the palette. */
  blank: JsonObject
  /** Whether it has a `failure` port besides the others. */
  canFail: boolean
  /** Takes the config as written, since the editor draws ports while it is still wrong. */
  ports(written: JsonObject): string[]
  /** Whether a step can leave by several of its ports at once. */
  leavesBySeveral?(config: Config): boolean
  /** Ports that, with no edge, are never taken or are an error, and so do not end the path. */
  portsNeedingEdge?: string[]
  formulas?(config: Config): Formula[]
  /** The fields of `steps.<id>`, or `any` if they are not known before it runs. Absent if it has no output. */
  output?(config: Config): string[] | 'any'
  /** As a join it waits for `all` by default. `first` cancels the other paths, and `eager` leaves them be. */
  joining?(config: Config): 'all' | 'first' | 'eager'

  run(config: Config, context: StepContext): Outcome
  /** Its work succeeded. By default the step leaves by `out` with the result. */
  onResult?(config: Config, result: Json, context: StepContext): Outcome
  /** Someone answered. With no outcome, the step waits for more answers. */
  onAnswer?(config: Config, poll: Poll, context: StepContext): Outcome | undefined
  /** The time that it waited for has come. */
  onDue?(config: Config, poll: Poll, context: StepContext): Outcome
  /** An admin skips the blocked step. By default it leaves by their port with their output. */
  onSkip?(config: Config, given: { ports: string[]; output: Json }, context: StepContext): Outcome
}

export function defineKind<Config>(kind: NodeKind<Config>): NodeKind<Config> {
  return kind
}

export function leave(port: string, output?: Json): Outcome {
  return { type: 'leave', ports: [port], output }
}

/** Lists a setting as a formula, if it is set. */
export function formula(language: Formula['language'], setting: string, source: string | undefined): Formula[] {
  return source === undefined ? [] : [{ setting, language, source }]
}
