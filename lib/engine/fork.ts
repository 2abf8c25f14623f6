// A new request that takes over what a closed one had done, and goes on from one of its nodes.
import { isUnhappyPort } from '../nodes/ports'
import type { RequestFacts } from '../nodes/request-facts'
import type { Json, JsonObject } from '../value'
import type { Plan } from '../workflow/plan'
import { initialState } from './advance'
import { endStep, openStep } from './lifecycle'
import type { Advanced, Installation, Intervention } from './messages'
import { castVetoes, follow } from './paths'
import type { StepStatus } from './state'
import { Turn } from './turn'

/** A top-level step of the closed request. */
export interface PastStep {
  number: number
  node: string
  status: StepStatus
  ports: string[]
}

/** The steps whose results stand: those of the same pass as `from` that ended and do not follow from it. */
export function stepsToCarry<Step extends PastStep>({ graph }: Plan, history: Step[], from: Step): Step[] {
  let carried: Step[] = []
  const redone = new Set(graph.downstream(from.node))
  for (const step of history.filter(({ node }) => graph.nodes.has(node))) {
    const following = graph.downstream(step.node)
    const startsLaterPass = step.number > from.number && following.has(from.node)
    if (startsLaterPass) for (const node of following) redone.add(node)
    if (step.number >= from.number && redone.has(step.node)) continue

    // What follows this node and was there before it belongs to an earlier pass.
    carried = carried.filter(({ node }) => !following.has(node))
    const edges = step.ports.flatMap((port) => graph.outgoing(step.node, port))
    const endedTheRequest = step.ports.includes('rejected') && edges.length === 0
    const stands = step.ports.length > 0 && !endedTheRequest && !edges.some((edge) => graph.isSendBack(edge))
    if (stands && !graph.downstream(from.node).has(step.node)) carried.push(step)
  }
  return carried
}

export interface Fork extends Intervention {
  kind: 'forked' | 'continued'
  facts: RequestFacts
  input: JsonObject
  vars: JsonObject
  node: string
  carried: (PastStep & { output?: Json })[]
  /** The number of the closed request. */
  origin: number
}

/** A `wake` command sets it going. */
export function fork(
  plan: Plan,
  { facts, input, vars, node, carried, ...cause }: Fork,
  installation: Installation,
): Advanced {
  const turn = new Turn(plan, initialState(plan, facts, input), Date.parse(facts.startedAt), installation)
  const { root } = turn
  const { scope } = root
  const { graph } = plan
  scope.vars = vars
  scope.queue = [{ node, lanes: {} }]
  turn.emit({ type: 'noted', kind: cause.kind, by: cause.by, text: cause.reason, corrections: { vars } })

  // A path that was cut short is taken up again, unless the request has gone on without it.
  const isStillToRun = (id: string): boolean => {
    const following = graph.downstream(id)
    return !following.has(node) && !carried.some((step) => following.has(step.node))
  }
  for (const { node: id, status, ports, output: past } of carried) {
    const output = id === plan.start.id ? input : past
    const ending = {
      status: status as 'completed',
      ports,
      output,
      reason: `Carried over from request #${cause.origin}`,
    }
    endStep(turn, openStep(turn, root, { node: id, lanes: {} }), ending)
    scope.visits[id] = 1

    const isPassedBlock = graph.containerKind(id) === 'sync' && status === 'completed'
    if (output !== undefined)
      scope.outputs = { ...scope.outputs, ...(isPassedBlock ? (output as JsonObject) : { [id]: output }) }

    const edges = ports.flatMap((port) => graph.outgoing(id, port))
    for (const edge of edges.filter(({ to }) => isStillToRun(to))) follow(root, edge, {})
    const refusal = ports.find(isUnhappyPort)
    if (refusal) castVetoes(root, id, refusal, edges)
  }
  scope.vetoes = scope.vetoes.filter(({ join }) => isStillToRun(join))
  return { state: turn.state, events: turn.events, effects: [] }
}
