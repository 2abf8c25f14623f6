// The data that a node would see, as well as it is known: from a test that reached it, or else pieced together.
import type { StepData } from '../engine'
import { ExpressionError, evaluate, parseExpression } from '../expression'
import { defaultEngineLimits } from '../limits'
import { exampleValues } from '../nodes/examples'
import { kindOf } from '../nodes/registry'
import { isObject, type Json, type JsonObject } from '../value'
import type { WorkflowFile, WorkflowNode } from '../workflow/file'
import type { Graph } from '../workflow/graph'
import type { TracedStep } from './trace'

/** What tests have shown so far. */
export interface Evidence {
  input?: JsonObject
  /** By node: the step that stands for it. */
  steps: ReadonlyMap<string, TracedStep>
}

export interface Reader {
  file: WorkflowFile
  graph: Graph
  node: string | undefined
  /** It is a loop's setting that is evaluated at the end of an iteration. */
  seesIteration?: boolean
  now: number
}

export function pieceTogether({ file, graph, node, seesIteration, now }: Reader, evidence: Evidence): StepData {
  const trigger = graph.nodes.get(graph.start ?? '')
  const offered = trigger && outputOf(trigger, evidence)
  const input = evidence.input ?? (isObject(offered) ? offered : {})
  if (node === undefined) return { input, vars: file.vars, steps: {} }

  const isInside = (id: string): boolean => graph.containersOf(id).includes(node)
  const earlier = [...graph.nodes.values()].filter(({ id }) =>
    isInside(id) ? seesIteration : graph.upstream(node).has(id) || isInEarlierBlock(graph, id, node),
  )
  const latest = earlier
    .flatMap(({ id }) => evidence.steps.get(id) ?? [])
    .sort((left, right) => right.began - left.began)[0]
  const steps: JsonObject = {}
  let data: StepData = { input, vars: { ...file.vars, ...latest?.saw?.vars }, steps }
  const rankOf = ({ id }: WorkflowNode): number => graph.dominators.rankOf(id) ?? graph.nodes.size
  for (const other of earlier.sort((left, right) => rankOf(left) - rankOf(right))) {
    const known = other === trigger ? input : outputOf(other, evidence)
    // Values are cached by identity, so an expression gets a copy of what is still being added to.
    const isWorkedOut = known === undefined && other.kind === 'mapper'
    const output = isWorkedOut ? tryEvaluating(other.config.value, { ...data, steps: { ...steps } }, now) : known
    if (output !== undefined && other.id !== '__proto__') steps[other.id] = output
  }

  const loops = [...(seesIteration ? [node] : []), ...graph.containersOf(node)]
  for (const id of loops.filter((loop) => graph.containerKind(loop) === 'loop').toReversed()) {
    const item = firstItemOf(graph.nodes.get(id) as WorkflowNode, data, now)
    data = { ...data, index: 0, ...(item !== undefined && { item }) }
  }
  return data
}

/** The nodes of a sync block stay readable after it. */
function isInEarlierBlock(graph: Graph, id: string, reader: string): boolean {
  const around = graph.containersOf(id).filter((container) => !graph.containersOf(reader).includes(container))
  const outermost = around.at(-1)
  const isOpenToView = around.every((container) => graph.containerKind(container) === 'sync')
  return outermost !== undefined && isOpenToView && graph.upstream(reader).has(outermost)
}

function outputOf(node: WorkflowNode, { steps }: Evidence): Json | undefined {
  if (node.pin?.output !== undefined) return node.pin.output
  const output = steps.get(node.id)?.output
  if (output !== undefined) return output

  const kind = kindOf(node.kind)
  const config = kind?.fields && kind.config.safeParse(node.config).data
  return config === undefined ? undefined : exampleValues(kind?.fields?.(config) ?? [])
}

function firstItemOf({ config }: WorkflowNode, data: StepData, now: number): Json | undefined {
  const list = tryEvaluating(config.items, data, now)
  return Array.isArray(list) ? list[0] : undefined
}

function tryEvaluating(source: Json | undefined, data: StepData, now: number): Json | undefined {
  if (typeof source !== 'string') return undefined
  try {
    const read = (root: string): Json | undefined => (data as unknown as JsonObject)[root]
    return evaluate(parseExpression(source), { read, now, maxSize: defaultEngineLimits.valueBytes })
  } catch (error) {
    if (error instanceof ExpressionError) return undefined
    throw error
  }
}
