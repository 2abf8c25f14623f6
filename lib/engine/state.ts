// All that the engine knows of a request between two commands. It holds only what is open, and it is plain JSON.

import type { Answer, Ask, Person, Remark, RetryPolicy, TaskTerms } from '../nodes/kind'
import type { VariableWrite } from '../nodes/reducers'
import type { RequestFacts } from '../nodes/request-facts'
import type { CallWork, Fault, PeopleWork } from '../nodes/work'
import type { Json, JsonObject } from '../value'
import type { Address } from '../workflow/addresses'

type ClosedRequestStatus = 'completed' | 'rejected' | 'withdrawn' | 'failed' | 'cancelled'
export type RequestStatus = 'running' | 'blocked' | ClosedRequestStatus
export type OpenStepStatus = 'running' | 'waiting' | 'blocked'
export type ClosedStepStatus = 'completed' | 'failed' | 'skipped' | 'cancelled'
export type StepStatus = OpenStepStatus | ClosedStepStatus

export interface StepError extends Fault {
  node: string
}

export interface Override {
  reason: 'loop_protection' | 'step_budget'
  node: string
}

/** How a request, or a sub-workflow in it, ended. */
export interface Closing {
  status: ClosedRequestStatus
  output?: Json
  error?: StepError
  override?: Override
  /** A sync block refused the form that started it. */
  isRefusal?: boolean
}

export interface RequestState {
  facts: RequestFacts
  closedAs: ClosedRequestStatus | null
  /** How many steps there have been. A step's number is its place among them. */
  stepCount: number
  /** The count from which the step budget runs. An admin's retry moves it up. */
  budgetStart: number
  /** How many callback URLs have been made. */
  ticketCount: number
  /** The last command stopped at the hop limit, with more to do. */
  hasBacklog: boolean
  /** It has been withdrawn, and closes as such once its clean-up has run. */
  isWithdrawing?: boolean
  root: Scope
}

/** A stretch of the graph with its own joins, outputs and visit counts. Scopes form a tree, through their steps. */
export interface Scope {
  /** Set in the scope of a whole workflow: the request's own, or a sub-workflow's. */
  input?: JsonObject
  /** The key of that sub-workflow. */
  calls?: string
  /** How that sub-workflow ended, until its caller has been told. */
  closing?: Closing
  /** Set in a workflow's scope, and in a sync block's, which works on a copy. */
  vars?: JsonObject
  /** What a sync block will change in the real variables if it succeeds. */
  heldWrites?: readonly VariableWrite[]
  /** Set in the scope of a loop's iteration. */
  iteration?: number
  /** By node. Replaced on every change, because expressions may keep it as a value. */
  outputs: JsonObject
  /** By node: the outputs that a send-back has undone, where they are still needed. */
  earlier?: JsonObject
  /** By node: when a form was submitted by a task. Its rules go by that time whenever it is amended. */
  submittedAt?: Readonly<Record<string, number>>
  /** By node: the fields of a form that a Purge has wiped, to which its rules no longer apply. A column is `lines.iban`. */
  purged?: Readonly<Record<string, readonly string[]>>
  /** By node: the fields with a `showIf` that a form showed at the last Purge, which may have wiped what that reads. */
  shown?: Readonly<Record<string, readonly string[]>>
  /** Why the present pass began, until the node that said so is reached again. */
  sentBack?: Remark & { node: string }
  visits: Record<string, number>
  /** Paths that are about to start a step. */
  queue: Path[]
  steps: OpenStep[]
  arrivals: Arrival[]
  vetoes: Veto[]
  branches: HeldBranch[]
  tickets: readonly Ticket[]
}

/** For each Branch with a limit that a path came through, which of its paths this is. */
export type Lanes = Readonly<Record<string, number>>

export interface Path {
  node: string
  lanes: Lanes
  /** On a sync block straight after a form: the step whose submitter waits for it. */
  guards?: number
}

export interface Arrival {
  join: string
  from: string
  lanes: Lanes
}

export interface Veto {
  join: string
  from: string
  port: string
  /** An arrival from one of these nodes, or from after one, lifts the veto: the refusal was made good on the way. */
  liftedVia: string[]
}

/** A Branch, or a Trigger, that has paths left to start. */
export interface HeldBranch {
  node: string
  lanes: Lanes
  pathsAtOnce: number
  /** On a Trigger, whose other paths wait until the sync blocks after it have passed its form: its step. */
  awaits?: number
  /** The nodes that its unstarted paths begin with. */
  unstarted: readonly string[]
}

/** A callback URL that is valid. */
export interface Ticket {
  readonly node: string
  readonly number: number
  /** The nodes that have read it. */
  readonly handedOutBy: readonly string[]
  readonly reports: number
  readonly progress?: JsonObject
  /** A callback that came before its step. */
  readonly early?: JsonObject
}

export interface OpenStep extends Path {
  number: number
  status: OpenStepStatus
  /** Counts every try. A result is taken only from the latest. */
  attempts: number
  /** When it took its present status. */
  since: number
  /** When a waiting step wakes. */
  dueAt?: number
  /** Why it is blocked, or why its last try failed. */
  error?: StepError
  job?: Job
  /** Those that are open, and those that were answered. */
  tasks?: readonly Task[]
  asking?: Asking
  /** An answer that counts only once the sync blocks after this step have passed it. */
  submission?: { readonly task: string; readonly answer: Answer; readonly inputBefore?: JsonObject }
  /** The fields that a Purge wipes, once no other step has work under way. */
  purges?: readonly string[]
  /** What it reads, and a Purge has wiped while it was blocked. */
  lost?: readonly Address[]
  loop?: Loop
  sync?: { readonly failOnError: boolean; readonly nodesRun: number }
  children?: Scope[]
}

export interface Loop {
  /** Null in a While. */
  readonly items: Json[] | null
  readonly maxIterations: number
  /** The iteration from which `maxIterations` counts. An admin's retry moves it up. */
  readonly countedFrom: number
  readonly started: number
  /** Each is `[index, result]`, in the order that the iterations ended. */
  readonly results: Json[]
  readonly resultsSize: number
}

/** Work outside the engine. */
export interface Job {
  /** A call is kept, so that every try sends exactly the same. Other work is worked out again. */
  readonly call?: CallWork
  readonly isLookup?: boolean
  /** A look-up on behalf of tasks that are open already. */
  readonly errand?: { readonly purpose: 'next_turn' | 'escalation'; readonly work: PeopleWork }
  readonly policy: RetryPolicy
  readonly deadline: number
  readonly retriesUsed: number
  readonly recoveries: number
  /** Set while it waits for a worker that has room. */
  readonly queuedAt?: number
  /** Set while it waits for the turn that its connection's rate limit has given it. */
  readonly turnAt?: number
}

export interface Task {
  readonly id: string
  readonly person: Person
  /** The tasks of one seat give one answer between them. */
  readonly seat: number
  /** Whose it was at first, if it has been passed on. */
  readonly onBehalfOf?: Person
  readonly answer?: Answer
  /** Its person has left, and an admin has to give it to somebody. */
  readonly isOrphan?: boolean
}

/** How a step asks people. */
export interface Asking {
  readonly terms: TaskTerms
  readonly upcoming: NonNullable<Ask['upcoming']>
  readonly deadline?: number
  readonly remindAt?: number
  readonly remindersSent: number
  readonly escalateAt?: number
  readonly nudgedAt?: number
  readonly tasksOpened: number
  /** Counts the changes to the values that its tasks show. */
  readonly revision: number
}

export function newScope(traits: Partial<Scope>): Scope {
  return {
    outputs: {},
    visits: {},
    queue: [],
    steps: [],
    arrivals: [],
    vetoes: [],
    branches: [],
    tickets: [],
    ...traits,
  }
}

/** A form's deadline does not run out on an answer that is being checked. */
export function dueAtOf(step: OpenStep): number {
  return step.submission ? Infinity : (step.dueAt ?? Infinity)
}

/** Its deadline, or a reminder or escalation before that. */
export function wakeAtOf(step: OpenStep): number {
  const { remindAt = Infinity, escalateAt = Infinity } = step.asking ?? {}
  const isIdle = step.status === 'waiting' && !step.job && !step.submission
  return Math.min(dueAtOf(step), isIdle ? Math.min(remindAt, escalateAt) : Infinity)
}

export function isWorking(step: OpenStep): boolean {
  return step.job !== undefined && step.status === 'running'
}

/** Whether a sync block has yet to pass the form that this step took. */
export function isGuarded(scope: Scope, step: number): boolean {
  return [...scope.queue, ...scope.steps].some((path) => path.guards === step)
}

/** Copies what the engine changes in place. Values are shared. */
export function copyScope(scope: Scope): Scope {
  return {
    ...scope,
    visits: { ...scope.visits },
    queue: [...scope.queue],
    steps: scope.steps.map((step) =>
      step.children ? { ...step, children: step.children.map(copyScope) } : { ...step },
    ),
    arrivals: [...scope.arrivals],
    vetoes: [...scope.vetoes],
    branches: scope.branches.map((branch) => ({ ...branch })),
  }
}

export function* openSteps(scope: Scope): Iterable<OpenStep> {
  for (const step of scope.steps) {
    yield step
    for (const child of step.children ?? []) yield* openSteps(child)
  }
}

/** The nodes at which a scope's paths stand. */
export function positionsIn({ steps, queue, arrivals, vetoes, branches }: Scope): string[] {
  return [
    ...[...steps, ...queue].map(({ node }) => node),
    ...[...arrivals, ...vetoes].map(({ join }) => join),
    ...branches.flatMap(({ unstarted }) => unstarted),
  ]
}

/** Unique among all requests, so it also serves as the step's idempotency key. */
export function stepId(requestId: string, step: number): string {
  return `${requestId}-${step}`
}
