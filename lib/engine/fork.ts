// A new request that takes over what a closed one had done, and goes on from one of its nodes.
import { isUnhappyPort } from '../nodes/ports'
import type { RequestFacts } from '../nodes/request-facts'
import { isEqual, type Json, type JsonObject } from '../value'
import type { Plan } from '../workflow/plan'
import { initialState } from './advance'
import { blockStep } from './failure'
import { asWrites, type PastChange, type PastStep, variablesAfter } from './fork-history'
import { endStep, openStep } from './lifecycle'
import type { Advanced, Corrections, Installation, Intervention } from './messages'
import { castVetoes, follow } from './paths'
import type { ClosedStepStatus, StepError } from './state'
import { Turn } from './turn'

export interface PastResult extends PastStep {
  output?: Json
  error?: StepError
}

/** What a new request takes over from a closed one. */
export interface Legacy {
  carried: PastResult[]
  sentBack: PastResult[]
  /** `isInDoubt`: it may have made a call that is not safe to repeat. */
  cutShort: { node: string; isInDoubt: boolean }[]
  inheritance: Inheritance
}

/** How the variables came to be. It is kept with the note of a fork, so that a fork of that one can go back further. */
export interface Inheritance extends Corrections {
  first: JsonObject
  changes: PastChange[]
}

export interface Fork extends Intervention, Legacy {
  kind: 'forked' | 'continued'
  facts: RequestFacts
  input: JsonObject
  vars: JsonObject
  node: string
  /** The number of the closed request. */
  origin: number
}

/** A `wake` command sets it going. */
export function fork(plan: Plan, given: Fork, installation: Installation): Advanced {
  const { facts, input, vars, node, carried, sentBack, cutShort } = given
  const turn = new Turn(plan, initialState(plan, facts, input), Date.parse(facts.startedAt), installation)
  const { root } = turn
  const { scope } = root
  const { graph } = plan
  scope.vars = vars
  scope.queue = [{ node, lanes: {} }]
  turn.emit({ type: 'noted', kind: given.kind, by: given.by, text: given.reason, corrections: inheritanceOf(given) })

  // A path that was cut short is taken up again, unless the request has gone on without it.
  const inDoubt = cutShort.filter(({ isInDoubt }) => isInDoubt)
  const reached = [{ node }, ...carried, ...inDoubt]
  const isStillToRun = (id: string): boolean => !reached.some((step) => graph.downstream(id).has(step.node))

  for (const step of sentBack) scope.outputs = { ...scope.outputs, ...outputsOf(step) }
  for (const past of carried) {
    const step = past.node === plan.start.id ? { ...past, output: input } : past
    carryOver(turn, step, given.origin)
    const edges = step.ports.flatMap((port) => graph.outgoing(step.node, port))
    for (const edge of edges.filter(({ to }) => isStillToRun(to))) follow(root, edge, {})
    const refusal = step.ports.find(isUnhappyPort)
    if (refusal) castVetoes(root, step.node, refusal, edges)
  }
  scope.vetoes = scope.vetoes.filter(({ join }) => isStillToRun(join))

  for (const step of cutShort) {
    if (step.isInDoubt) holdForAdmin(turn, step.node, given.origin)
    else takeUpIfStranded(turn, step.node)
  }
  return { state: turn.state, events: turn.events, effects: [] }
}

function carryOver(turn: Turn, step: PastResult, origin: number): void {
  const { node, ports, output, error } = step
  const { scope } = turn.root
  const ending = { status: step.status as ClosedStepStatus, ports, output, error }
  const reason = `Carried over from request #${origin}`
  endStep(turn, openStep(turn, turn.root, { node, lanes: {} }), { ...ending, reason })
  scope.visits[node] = 1
  scope.outputs = { ...scope.outputs, ...outputsOf(step) }
}

/** What expressions could read of a step, which is not always what its history records. */
function outputsOf({ node, kind, status, output, error }: PastResult): JsonObject {
  if (status === 'failed' && error) return { [node]: { error: { ...error, detail: error.detail ?? null } } }
  if (output === undefined) return {}
  return kind === 'sync' && status === 'completed' ? (output as JsonObject) : { [node]: output }
}

/** Nobody chose to run this step again, and a new request's calls have new idempotency keys. */
function holdForAdmin(turn: Turn, node: string, origin: number): void {
  turn.root.scope.visits[node] = 1
  blockStep(turn, openStep(turn, turn.root, { node, lanes: {} }), {
    code: 'outcome_unknown',
    message: `It was cut short in request #${origin}, and may have made a call that is not safe to repeat`,
  })
}

/** After a move, the edges of the steps that are carried over need not lead to where the request stood. */
function takeUpIfStranded({ root: { scope, plan } }: Turn, node: string): void {
  const positions = [...scope.queue.map((path) => path.node), ...scope.arrivals.map(({ join }) => join)]
  if (!positions.some((id) => plan.graph.downstream(id).has(node))) scope.queue.push({ node, lanes: {} })
}

/** With what the admin changed, put down to the first step that the new request runs. */
function inheritanceOf({ inheritance: { first, changes }, vars, node, carried, cutShort }: Fork): Inheritance {
  const inherited = variablesAfter(first, changes)
  const writes = asWrites(vars).filter(({ name, value }) => !isEqual(value, inherited[name] ?? null))
  const step = carried.length + cutShort.filter(({ isInDoubt }) => isInDoubt).length + 1
  return { first, changes: [...changes, { step, node, writes, isCorrection: true }] }
}
