// What an author may do to a draft. Each rule gives the reason for a refusal, whichever gesture asks.
import { limits } from '../limits'
import { BODY_PORT, FAILURE_PORT } from '../nodes/ports'
import { kindOf, portsOf } from '../nodes/registry'
import { fieldName } from '../nodes/settings'
import { nameOf, type WorkflowEdge, type WorkflowFile, type WorkflowNode } from './file'
import { Graph } from './graph'
import { checkAgainst } from './issues'
import { isContainer, type Level, Nesting } from './nesting'

export function refuseConnection({ nodes, edges }: WorkflowFile, { from, port, to }: WorkflowEdge): string | undefined {
  const source = nodes.find(({ id }) => id === from)
  const target = nodes.find(({ id }) => id === to)
  if (!source || !target) return `There is no node "${source ? to : from}".`
  if (!portsOf(source).includes(port)) return `"${nameOf(source)}" has no port "${port}".`
  if (from === to) return 'A node cannot lead to itself.'
  if (edges.some((edge) => edge.from === from && edge.port === port && edge.to === to)) {
    return `This port already leads to "${nameOf(target)}".`
  }
  if (edges.length >= limits.edgesPerWorkflow) return `A workflow has at most ${limits.edgesPerWorkflow} edges.`

  const boundary = boundaryFinder(nodes)({ from, port, to })
  if (!boundary) return undefined
  const name = nameOf(boundary.container)
  if (boundary.isEntered) return `An edge cannot enter "${name}" sideways. Connect to the container itself.`
  if (boundary.container === source) return `The body port leads only to nodes inside "${name}".`
  return `An edge cannot leave "${name}". A path inside just ends, and the request goes on from the container's bottom port.`
}

/** The container in which a port's edges run, if any. */
export function levelOfExit({ nodes }: WorkflowFile, { from, port }: Omit<WorkflowEdge, 'to'>): Level {
  const source = nodes.findIndex(({ id }) => id === from)
  return source < 0 ? undefined : levelOfPort(nodes, new Nesting(nodes), source, port)
}

function levelOfPort(nodes: WorkflowNode[], nesting: Nesting, source: number, port: string): Level {
  return port === BODY_PORT && isContainer(nodes[source] as WorkflowNode) ? source : nesting.parentOf(source)
}

interface Boundary {
  container: WorkflowNode
  /** Otherwise it is left. */
  isEntered: boolean
}

/** Gives a way to find the boundary that an edge crosses, if it crosses one. */
export function boundaryFinder(nodes: WorkflowNode[]): (edge: WorkflowEdge) => Boundary | undefined {
  const nesting = new Nesting(nodes)
  const indexOf = new Map(nodes.map(({ id }, index) => [id, index] as const).reverse())
  return ({ from, port, to }) => {
    const [source, target] = [indexOf.get(from), indexOf.get(to)]
    if (source === undefined || target === undefined) return undefined
    const level = levelOfPort(nodes, nesting, source, port)
    const around = nesting.outwardFrom(nesting.parentOf(target))
    if (level === around[0]) return undefined
    const isEntered = level === undefined || around.includes(level)
    return { container: nodes[(isEntered ? around[0] : level) as number] as WorkflowNode, isEntered }
  }
}

/** For putting nodes, with their content, into a container or onto the open canvas. */
export function refuseMove({ nodes }: WorkflowFile, indexes: readonly number[], level: Level): string | undefined {
  if (level === undefined) return undefined
  const nesting = new Nesting(nodes)
  const nodeAt = (index: number): WorkflowNode => nodes[index] as WorkflowNode
  if (!isContainer(nodeAt(level))) return `"${nameOf(nodeAt(level))}" is no loop or sync block.`
  const around = nesting.outwardFrom(level).map(nodeAt)
  // By the parents as written, since a circle of them is not drawn.
  const outer = new Set([nodeAt(level).id, ...new Graph({ nodes, edges: [] }).containersOf(nodeAt(level).id)])
  const block = around.find(({ kind }) => kindOf(kind)?.container === 'sync')

  for (const root of nesting.outermost(indexes)) {
    for (const index of nesting.withContent([root])) {
      const node = nodeAt(index)
      if (outer.has(node.id)) return `"${nameOf(node)}" cannot be inside itself.`
      if (node.kind === 'trigger') return 'The Trigger cannot be inside a container, since requests start there.'
      if (block && kindOf(node.kind)?.waits) {
        return `"${nameOf(node)}" waits, but "${nameOf(block)}" must run straight through.`
      }
      const depth = around.length + nesting.depthOf(index) - nesting.depthOf(root)
      if (isContainer(node) && depth >= limits.containerDepth) {
        return `Containers nest at most ${limits.containerDepth} deep.`
      }
    }
  }
  return undefined
}

export function refuseNode(file: WorkflowFile, kind: string, level?: Level): string | undefined {
  const { nodes } = file
  const title = kindOf(kind)?.title
  if (!title) return `There is no kind of node called "${kind}".`
  if (kind === 'trigger' && nodes.some((node) => node.kind === kind)) return 'A workflow has only one Trigger.'
  if (nodes.length >= limits.nodesPerWorkflow) return `A workflow has at most ${limits.nodesPerWorkflow} nodes.`
  if (level === undefined) return undefined
  return refuseMove({ ...file, nodes: [...nodes, { id: '', kind, name: title, config: {} }] }, [nodes.length], level)
}

/** The port by which a node that is put on an edge leads on. */
export function onwardPort(node: WorkflowNode): string | undefined {
  return portsOf(node).find((port) => port !== FAILURE_PORT && !(port === BODY_PORT && isContainer(node)))
}

/** For putting the node at `index` between the two ends of an edge. */
export function refuseInsertion(file: WorkflowFile, index: number, edge: WorkflowEdge): string | undefined {
  const node = file.nodes[index] as WorkflowNode
  if (node.kind === 'trigger') return 'The Trigger cannot stand between two nodes, since requests start there.'
  if (onwardPort(node) === undefined) return `"${nameOf(node)}" ends its path, so nothing can follow it.`
  if (file.edges.length >= limits.edgesPerWorkflow) return `A workflow has at most ${limits.edgesPerWorkflow} edges.`
  return refuseMove(file, [index], levelOfExit(file, edge))
}

export function refuseNotes({ notes = [] }: WorkflowFile, added: number): string | undefined {
  const fits = notes.length + added <= limits.notesPerWorkflow
  return fits ? undefined : `A workflow has at most ${limits.notesPerWorkflow} notes.`
}

/** For the name of a field, a variable or a node: whatever expressions write after a dot. */
export function refuseName(name: string): string | undefined {
  const checked = checkAgainst(fieldName, name)
  return checked.ok ? undefined : `It ${checked.issues[0]?.complaint}.`
}

export function refuseId({ nodes }: WorkflowFile, index: number, id: string): string | undefined {
  const node = nodes[index]
  if (!node || node.id === id) return undefined
  if (nodes.some((other) => other.id === id)) return 'Another node has this id.'
  return refuseName(id)
}
