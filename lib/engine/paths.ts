// Where a path goes when its step has ended.
import { BODY_PORT, isUnhappyPort } from '../nodes/ports'
import type { Json } from '../value'
import type { WorkflowEdge } from '../workflow/file'
import type { Frame, Place } from './frames'
import { cancelScope } from './lifecycle'
import { type Lanes, newScope, type Scope } from './state'
import { voidTickets } from './tickets'
import type { Turn } from './turn'

export interface Departure {
  ports: string[]
  output?: Json
  pathsAtOnce?: number
  /** The paths start only when no sync block is checking this step's form any more. */
  afterGuards?: boolean
  /** Edges that have been taken already. */
  except?: WorkflowEdge[]
}

export function depart(turn: Turn, { frame, step }: Place, departure: Departure): void {
  const { ports, output, pathsAtOnce, afterGuards, except = [] } = departure
  const { scope, plan } = frame
  const edges = ports.flatMap((port) => plan.graph.outgoing(step.node, port)).filter((edge) => !except.includes(edge))
  const sendBack = edges.find((edge) => plan.graph.isSendBack(edge))

  if (sendBack) startNewPass(turn, frame, sendBack, step.lanes)
  // After the new pass has cleared the outputs, so that the step that sent back stays readable.
  if (output !== undefined) scope.outputs = { ...scope.outputs, [step.node]: output }
  else if (Object.hasOwn(scope.outputs, step.node)) scope.outputs = without(scope.outputs, new Set([step.node]))
  if (sendBack) return

  const refusal = ports.find(isUnhappyPort)
  if (refusal) castVetoes(frame, step.node, refusal, edges)

  const held = { node: step.node, lanes: step.lanes, unstarted: edges.map((edge) => edge.to) }
  if (afterGuards) {
    scope.branches.push({ ...held, pathsAtOnce: edges.length, awaits: step.number })
  } else if (pathsAtOnce !== undefined && edges.length > pathsAtOnce) {
    scope.branches.push({ ...held, pathsAtOnce })
  } else {
    for (const edge of edges) follow(frame, edge, step.lanes)
  }
}

export function follow({ scope, plan }: Frame, { from, to }: Omit<WorkflowEdge, 'port'>, lanes: Lanes): void {
  if (plan.graph.joins.has(to)) scope.arrivals.push({ join: to, from, lanes })
  else scope.queue.push({ node: to, lanes })
}

/** Starts the nodes inside a container, in a new scope. */
export function enterBody(turn: Turn, container: Place, traits: Partial<Scope>): void {
  const frame = turn.addScope(container, newScope(traits))
  const entries = frame.plan.graph.outgoing(container.step.node, BODY_PORT)
  for (const edge of entries) follow(frame, edge, {})
  // An empty body makes no step, and must still use up the step budget.
  if (entries.length === 0) turn.state.budgetStart--
}

export function castVetoes({ scope, plan: { graph } }: Frame, from: string, port: string, taken: WorkflowEdge[]): void {
  const container = graph.nodes.get(from)?.parent
  for (const join of graph.joins) {
    if (graph.nodes.get(join)?.parent !== container || !graph.happyFeeders(join).has(from)) continue
    if (taken.some(({ to }) => to === join)) continue

    // Its own path may yet get there, or a race that it was in may be won by another.
    const detours = taken.filter((edge) => graph.leadsTo(edge, join)).map(({ to }) => to)
    const isRaceOnTheWay = (node: string): boolean => graph.isRace(node) && graph.downstream(from).has(node)
    const races = graph.soleFeeders(join).has(from) ? [] : [...graph.feeders(join)].filter(isRaceOnTheWay)
    scope.vetoes.push({ join, from, port, liftedVia: [...detours, ...races] })
  }
}

function startNewPass(turn: Turn, frame: Frame, edge: WorkflowEdge, lanes: Lanes): void {
  const redone = frame.plan.graph.downstream(edge.to)
  const { scope, plan } = frame
  // A form comes back filled in, and a clean-up has to undo what an earlier pass did too.
  const isKept = (node: string): boolean =>
    plan.node(node).kind.fields !== undefined || plan.settings.onWithdraw !== undefined
  const kept = [...redone].filter((node) => isKept(node) && Object.hasOwn(scope.outputs, node))
  if (kept.length > 0) {
    scope.earlier = {
      ...scope.earlier,
      ...Object.fromEntries(kept.map((node) => [node, scope.outputs[node] as Json])),
    }
  }
  undo(turn, frame, redone, `Sent back by ${frame.plan.node(edge.from).name}`)
  frame.scope.queue.push({ node: edge.to, lanes: without(lanes, redone) })
}

/** Cancels what is open at these nodes, and forgets what came from them. */
export function undo(turn: Turn, frame: Frame, nodes: ReadonlySet<string>, reason: string): void {
  const { scope } = frame
  // A join or a Callback down there keeps what it was given by paths that are not done again.
  const { arrivals, vetoes, tickets } = scope
  cancelScope(turn, scope, reason, (node) => nodes.has(node))
  scope.arrivals = arrivals.filter(({ from }) => !nodes.has(from))
  scope.vetoes = vetoes.filter(({ from }) => !nodes.has(from))
  scope.tickets = tickets
  voidTickets(frame, (node) => nodes.has(node))
  scope.outputs = without(scope.outputs, nodes)
}

function without<Value>(byNode: Readonly<Record<string, Value>>, nodes: ReadonlySet<string>): Record<string, Value> {
  return Object.fromEntries(Object.entries(byNode).filter(([node]) => !nodes.has(node)))
}
