// A large workflow from far away, where nothing can be read. Nodes are bare blocks, and all edges are one path.
import { ViewportPortal } from '@xyflow/react'
import { memo, type ReactNode } from 'react'
import type { DraftEdge } from './draft-line'
import type { CanvasNode } from './parts'

const looks = {
  card: 'bg-edge [&.selected]:bg-ring',
  frame: 'bg-violet-500/20 [&.selected]:bg-ring/40',
}

const blocks = new WeakMap<CanvasNode, CanvasNode>()

/** It can still be selected and dragged. */
export function asBlock(node: CanvasNode): CanvasNode {
  if (node.type !== 'card' && node.type !== 'frame') return node
  const block = blocks.get(node) ?? { ...node, type: 'block', className: looks[node.type] }
  blocks.set(node, block)
  return block
}

export const AllLines = memo(function AllLines({ edges }: { edges: DraftEdge[] }): ReactNode {
  return (
    <ViewportPortal>
      <svg aria-hidden className="pointer-events-none absolute -z-1 size-px overflow-visible">
        <path d={edges.map(({ data }) => data?.path).join('')} className="fill-none stroke-edge stroke-6" />
      </svg>
    </ViewportPortal>
  )
})
