import { portsOf } from '../nodes/registry'
import { isEqual } from '../value'
import { nameOf, type WorkflowEdge, type WorkflowFile, type WorkflowNode } from './file'

export interface OutlineNode {
  id: string
  kind: string
  name: string
  ports: string[]
  position?: { x: number; y: number }
  /** The container that it stands in. */
  parent?: string
}

/** Enough of a workflow to draw it. It has no settings, so anybody who follows a request may see it. */
export interface Outline {
  nodes: OutlineNode[]
  edges: WorkflowEdge[]
}

export function outlineOf({ nodes, edges }: WorkflowFile): Outline {
  return {
    nodes: nodes.map((node) => ({
      id: node.id,
      kind: node.kind,
      name: nameOf(node),
      ports: portsOf(node),
      position: node.position,
      parent: node.parent,
    })),
    edges,
  }
}

/** Whether two files have one outline. It is quick for a file and its edit, which share most of their nodes. */
export function haveSameOutline(one: WorkflowFile, other: WorkflowFile): boolean {
  if (one.edges !== other.edges || one.nodes.length !== other.nodes.length) return false
  return one.nodes.every((node, index) => {
    const twin = other.nodes[index] as WorkflowNode
    if (node === twin) return true
    const fields = ['id', 'kind', 'name', 'position', 'parent'] as const
    return fields.every((field) => node[field] === twin[field]) && isEqual(portsOf(node), portsOf(twin))
  })
}
