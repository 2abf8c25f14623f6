// What participants are spared: the nodes that an author has hidden from the Progress Path.
import { subworkflow } from '../nodes/kinds/subworkflow'
import type { WorkflowEdge } from './file'
import { type Outline, outlineOf } from './outline'
import type { Plan } from './plan'

/** Stands for a hidden node where something of it has to be told. No node of a file can have this id. */
export const HIDDEN_NODE = '(hidden)'
export const HIDDEN_NAME = 'Automatic step'

export function asksPeople(kind: string): boolean {
  return kind === 'trigger' || kind === 'input' || kind === 'approval'
}

const hiddenByPlan = new WeakMap<Plan, ReadonlySet<string>>()

/** A hidden container hides what is in it. Whatever asks people, or holds something that does, is shown. */
export function hiddenNodesOf(plan: Plan): ReadonlySet<string> {
  const known = hiddenByPlan.get(plan)
  if (known) return known
  const { graph } = plan
  const withContainers = (id: string): string[] => [id, ...graph.containersOf(id)]
  const asking = new Set(askingNodesOf(plan).flatMap(withContainers))
  const isMarked = (id: string): boolean => graph.nodes.get(id)?.hidden === true && !asking.has(id)
  const hidden = new Set([...graph.nodes.keys()].filter((id) => withContainers(id).some(isMarked)))
  hiddenByPlan.set(plan, hidden)
  return hidden
}

function askingNodesOf(plan: Plan): string[] {
  const callers = plan.nodesOf(subworkflow).filter(({ config }) => {
    const family = plan.called.get(config.workflow)?.family().values() ?? []
    return [...family].some(hasTasks)
  })
  return [...plan.nodes.filter(({ kindName }) => asksPeople(kindName)), ...callers].map(({ id }) => id)
}

/** A Trigger gives a task only if something is sent back to it. */
function hasTasks({ nodes, start, graph }: Plan): boolean {
  return graph.incoming(start.id).length > 0 || nodes.some((node) => node !== start && asksPeople(node.kindName))
}

/** The plan and those that it calls from nodes that are shown, by label. */
export function shownFamilyOf(plan: Plan): Map<string, Plan> {
  const found = new Map([[plan.label, plan]])
  for (const caller of found.values()) {
    for (const { id, config } of caller.nodesOf(subworkflow)) {
      const called = caller.called.get(config.workflow)
      if (called && !hiddenNodesOf(caller).has(id)) found.set(called.label, called)
    }
  }
  return found
}

/** The node itself if it is shown, or else the first shown nodes after it. */
export function firstShownFrom(plan: Plan, id: string): string[] {
  const hidden = hiddenNodesOf(plan)
  const reached = new Set([id])
  for (const node of reached) if (hidden.has(node)) for (const { to } of plan.graph.outgoing(node)) reached.add(to)
  return [...reached].filter((node) => !hidden.has(node))
}

/** Edges lead past the nodes that are left out. */
export function veiledOutlineOf(plan: Plan): Outline {
  const hidden = hiddenNodesOf(plan)
  const outline = outlineOf(plan.file)
  if (hidden.size === 0) return outline
  const edges = new Map<string, WorkflowEdge>()
  for (const { from, port, to: next } of outline.edges) {
    if (hidden.has(from)) continue
    for (const to of firstShownFrom(plan, next)) {
      if (to !== from) edges.set(JSON.stringify([from, port, to]), { from, port, to })
    }
  }
  return { nodes: outline.nodes.filter(({ id }) => !hidden.has(id)), edges: [...edges.values()] }
}
