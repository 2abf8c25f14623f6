import { portsOf } from '../nodes/registry'
import { nameOf, type WorkflowEdge, type WorkflowFile } from './file'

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
