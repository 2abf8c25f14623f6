// All that the engine knows of a request between two commands. It holds only what is open, and it is plain JSON.
import type { Answer, Decision, Person, RetryPolicy } from '../nodes/kind'
import type { RequestFacts } from '../nodes/request-facts'
import type { Fault, Work } from '../nodes/work'
import type { JsonObject } from '../value'

export type ClosedRequestStatus = 'completed' | 'rejected' | 'withdrawn' | 'failed' | 'cancelled'
export type RequestStatus = 'running' | 'blocked' | ClosedRequestStatus
export type OpenStepStatus = 'running' | 'waiting' | 'blocked'
export type ClosedStepStatus = 'completed' | 'failed' | 'skipped' | 'cancelled'
export type StepStatus = OpenStepStatus | ClosedStepStatus

export interface StepError extends Fault {
  node: string
}

export interface RequestState {
  facts: RequestFacts
  closedAs: ClosedRequestStatus | null
  /** How many steps there have been. A step's number is its place among them. */
  stepCount: number
  /** The count from which the step budget runs. An admin's retry moves it up. */
  budgetStart: number
  /** The last command stopped at the hop limit, with more to do. */
  hasBacklog: boolean
  root: Scope
}

/** A stretch of the graph with its own joins, outputs and visit counts. Scopes form a tree, through their steps. */
export interface Scope {
  input: JsonObject
  vars: JsonObject
  /** By node. Replaced on every change, because expressions may keep it as a value. */
  outputs: JsonObject
  visits: Record<string, number>
  /** Paths that are about to start a step. */
  queue: Path[]
  steps: OpenStep[]
  arrivals: Arrival[]
  vetoes: Veto[]
  branches: HeldBranch[]
}

/** For each Branch with a limit that a path came through, which of its paths this is. */
export type Lanes = Readonly<Record<string, number>>

export interface Path {
  node: string
  lanes: Lanes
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
}

/** A Branch that has paths left to start. */
export interface HeldBranch {
  node: string
  lanes: Lanes
  pathsAtOnce: number
  /** The nodes that its unstarted paths begin with. */
  unstarted: readonly string[]
}

export interface OpenStep extends Path {
  number: number
  status: OpenStepStatus
  /** Counts every try. A result is taken only from the latest. */
  attempts: number
  /** When a waiting step wakes. */
  dueAt?: number
  /** Why it is blocked, or why its last try failed. */
  error?: StepError
  job?: Job
  tasks?: readonly Task[]
  children?: Scope[]
}

/** Work outside the engine, kept so that every try does exactly the same. */
export interface Job {
  readonly work: Work
  readonly policy: RetryPolicy
  readonly deadline: number
  readonly retriesUsed: number
  readonly recoveries: number
}

export interface Task {
  readonly id: string
  readonly person: Person
  readonly decisions: Decision[]
  readonly answer?: Answer
}

export function newScope(input: JsonObject, vars: JsonObject): Scope {
  return { input, vars, outputs: {}, visits: {}, queue: [], steps: [], arrivals: [], vetoes: [], branches: [] }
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

/** Unique among all requests, so it also serves as the step's idempotency key. */
export function stepId(requestId: string, step: number): string {
  return `${requestId}-${step}`
}
