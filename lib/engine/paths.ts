// Where a path goes when its step has ended.
import { isUnhappyPort } from '../nodes/ports'
import type { Json } from '../value'
import type { WorkflowEdge } from '../workflow/file'
import { cancelScope } from './lifecycle'
import type { Lanes } from './state'
import type { Frame, Place, Turn } from './turn'

export interface Departure {
  ports: string[]
  output?: Json
  pathsAtOnce?: number
}

export function depart(turn: Turn, { frame, step }: Place, { ports, output, pathsAtOnce }: Departure): void {
  const { scope, plan } = frame
  const edges = ports.flatMap((port) => plan.graph.outgoing(step.node, port))
  const sendBack = edges.find((edge) => plan.graph.isSendBack(edge))

  if (sendBack) startNewPass(turn, frame, sendBack, step.lanes)
  // After the new pass has cleared the outputs, so that the step that sent back stays readable.
  if (output !== undefined) scope.outputs = { ...scope.outputs, [step.node]: output }
  if (sendBack) return

  const refusal = ports.find(isUnhappyPort)
  if (refusal) castVetoes(frame, step.node, refusal, edges)

  if (pathsAtOnce !== undefined && edges.length > pathsAtOnce) {
    scope.branches.push({ node: step.node, lanes: step.lanes, pathsAtOnce, unstarted: edges.map((edge) => edge.to) })
  } else {
    for (const edge of edges) follow(frame, edge, step.lanes)
  }
}

export function follow({ scope, plan }: Frame, { from, to }: Omit<WorkflowEdge, 'port'>, lanes: Lanes): void {
  if (plan.graph.joins.has(to)) scope.arrivals.push({ join: to, from, lanes })
  else scope.queue.push({ node: to, lanes })
}

function castVetoes({ scope, plan: { graph } }: Frame, from: string, port: string, taken: WorkflowEdge[]): void {
  for (const join of graph.joins) {
    const couldReach = graph.happyFeeders(join).has(from)
    if (couldReach && !taken.some((edge) => graph.leadsTo(edge, join))) scope.vetoes.push({ join, from, port })
  }
}

function startNewPass(turn: Turn, { scope, plan }: Frame, edge: WorkflowEdge, lanes: Lanes): void {
  const redone = plan.graph.downstream(edge.to)
  const isKept = ([node]: [string, unknown]): boolean => !redone.has(node)

  // A join down there keeps what came from paths that are not done again.
  const arrivals = scope.arrivals.filter(({ from }) => !redone.has(from))
  const vetoes = scope.vetoes.filter(({ from }) => !redone.has(from))
  cancelScope(turn, scope, `Sent back by ${plan.node(edge.from).name}`, (node) => redone.has(node))
  scope.arrivals = arrivals
  scope.vetoes = vetoes

  scope.outputs = Object.fromEntries(Object.entries(scope.outputs).filter(isKept))
  scope.queue.push({ node: edge.to, lanes: Object.fromEntries(Object.entries(lanes).filter(isKept)) })
}
