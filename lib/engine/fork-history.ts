// Reads a closed request's history for a fork: which results stand, what is taken up again, and the variables.
import { applyWrite, type VariableWrite } from '../nodes/reducers'
import type { JsonObject } from '../value'
import type { Graph } from '../workflow/graph'
import type { Plan } from '../workflow/plan'
import type { StepStatus } from './state'

/** A top-level step of the closed request. */
export interface PastStep {
  number: number
  node: string
  kind: string
  status: StepStatus
  ports: string[]
  attempts: number
}

/** A change to the variables, put down to the top-level step under which it was made. */
export interface PastChange {
  /** A fraction is a place between two steps: that of an earlier pass, which a fork did not list again. */
  step: number
  node: string
  writes: VariableWrite[]
  /** An admin made it for the sake of that step, so a fork from the step keeps it. */
  isCorrection?: boolean
}

export interface Division<Step> {
  from: Step
  /** Their results stand. */
  carried: Step[]
  /** On paths beside `from`, with no result to go on from. They start again. */
  cutShort: Step[]
  /** They began the present pass, and stay readable in it. */
  sentBack: Step[]
  /** The numbers of the steps that count as never having run. */
  undone: Set<number>
}

/** False if the request has since been moved to a version that lacks the node, or has another in its place. */
export function isInPlan({ graph }: Plan, step: PastStep): boolean {
  const node = graph.nodes.get(step.node)
  return node?.kind === step.kind && node.parent === undefined
}

export function divideHistory<Step extends PastStep>(plan: Plan, history: Step[], chosen: Step): Division<Step> {
  const { graph } = plan
  const from = formCheckedBy(graph, history, chosen) ?? chosen
  const redone = new Set(graph.downstream(from.node))
  const undone = new Set<number>()
  let pass: Step[] = []
  let sentBack: Step[] = []

  for (const step of history) {
    const following = graph.downstream(step.node)
    const startsLaterPass = step.number > from.number && following.has(from.node)
    if (startsLaterPass) for (const node of following) redone.add(node)
    if (step.number >= from.number && (redone.has(step.node) || !isInPlan(plan, step))) undone.add(step.number)
    if (undone.has(step.number) || !isInPlan(plan, step)) continue

    // What follows this node and was there before it belongs to an earlier pass.
    pass = [...pass.filter(({ node }) => !following.has(node)), step]
    const target = sendBackTarget(graph, step)
    if (target) sentBack = [...sentBack.filter(({ node }) => !graph.downstream(target).has(node)), step]
  }

  pass = pass.filter(({ node }) => !graph.downstream(from.node).has(node))
  const carried = pass.filter((step) => stands(graph, step))
  const isOvertaken = ({ node }: Step): boolean =>
    [from, ...carried].some((step) => graph.downstream(node).has(step.node))
  const cutShort = pass.filter((step) => !isOvertaken(step) && !isVetoed(step))
  for (const { number } of cutShort) undone.add(number)
  return { from, carried, cutShort, sentBack: sentBack.filter(({ number }) => !undone.has(number)), undone }
}

/** A join that did not run because of a refusal. A step that an admin skipped was tried, or has a port. */
export function isVetoed({ status, ports, attempts }: PastStep): boolean {
  return status === 'skipped' && ports.length === 0 && attempts === 0
}

function stands(graph: Graph, step: PastStep): boolean {
  const endedTheRequest = step.ports.includes('rejected') && graph.outgoing(step.node, 'rejected').length === 0
  return step.ports.length > 0 && !endedTheRequest && !sendBackTarget(graph, step)
}

function sendBackTarget(graph: Graph, { node, ports }: PastStep): string | undefined {
  return ports.flatMap((port) => graph.outgoing(node, port)).find((edge) => graph.isSendBack(edge))?.to
}

/** A sync block that did not pass its form holds back all the form's paths, so a fork starts with the form. */
function formCheckedBy<Step extends PastStep>(graph: Graph, history: Step[], block: Step): Step | undefined {
  if (block.kind !== 'sync' || block.ports.length > 0 || graph.joins.has(block.node)) return undefined
  const edge = graph.incoming(block.node).find((incoming) => !graph.isSendBack(incoming) && incoming.port === 'out')
  const form = history.findLast(({ node, number }) => node === edge?.from && number < block.number)
  return form && ['trigger', 'input'].includes(form.kind) ? form : undefined
}

/** The changes that a fork keeps, put down to the steps of the new request. */
export function changesToKeep({ graph }: Plan, division: Division<PastStep>, changes: PastChange[]): PastChange[] {
  const { from, carried, undone } = division
  const isKept = ({ step, node, isCorrection }: PastChange): boolean => {
    if (isCorrection && step === from.number) return true
    if (Number.isInteger(step)) return !undone.has(step)
    return step < from.number || !graph.downstream(from.node).has(node)
  }
  const renumbered = (step: number): number => {
    const before = carried.filter(({ number }) => number < step).length
    return carried[before]?.number === step ? before + 1 : before + 0.5
  }
  return changes.filter(isKept).map((change) => ({ ...change, step: renumbered(change.step) }))
}

/** `first` has the variables that there are, with the values that they began with. */
export function variablesAfter(first: JsonObject, changes: PastChange[]): JsonObject {
  const writes = changes.flatMap((change) => change.writes).filter(({ name }) => Object.hasOwn(first, name))
  return writes.reduce(applyWrite, first)
}

export function asWrites(vars: JsonObject): VariableWrite[] {
  return Object.entries(vars).map(([name, value]) => ({ name, op: 'set', value }))
}
