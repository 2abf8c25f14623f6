// Dragging an edge from a port. Anywhere on a node counts as its way in.
import type { ConnectionLineComponentProps, HandleBounds } from '@xyflow/react'
import { type ReactNode, useMemo } from 'react'
import { curveThrough } from '@/components/canvas/route'
import { handleOf } from '@/components/canvas/scene'
import { cn } from '@/components/ui/cn'
import { portsOf } from '@/lib/nodes/registry'
import { refuseConnection } from '@/lib/workflow/edit-rules'
import type { WorkflowFile } from '@/lib/workflow/file'
import { nodeKeys } from '@/lib/workflow/keys'
import { boxesOf } from '@/lib/workflow/placement'
import { type Box, contains, GRID, type Point } from '@/lib/workflow/shape'
import { useFile } from '../state/context'
import type { Exit } from '../state/use-commands'

export function exitOf(file: WorkflowFile, handle: HandleBounds): Exit | undefined {
  const node = file.nodes[nodeKeys(file.nodes).indexOf(handle.nodeId)]
  const port = node && portsOf(node).find((name) => handleOf(name) === handle.id)
  return node && port !== undefined ? { from: node.id, port } : undefined
}

export function indexAt(boxes: Box[], point: Point): number {
  return boxes.findLastIndex((box) => contains(box, point, GRID))
}

/** Shows, before the drop, which node the edge would reach, or why it cannot. */
export function ConnectionLine({ fromHandle, fromX, fromY, toX, toY }: ConnectionLineComponentProps): ReactNode {
  const file = useFile()
  const boxes = useMemo(() => boxesOf(file), [file])
  const exit = useMemo(() => exitOf(file, fromHandle), [file, fromHandle])
  const index = indexAt(boxes, { x: toX, y: toY })
  const to = file.nodes[index]?.id
  const box = to === exit?.from ? undefined : boxes[index]
  const refusal = box && exit && to !== undefined ? refuseConnection(file, { ...exit, to }) : undefined
  const end = box ? { x: box.x + box.width / 2, y: box.y } : { x: toX, y: toY }

  return (
    <g className={cn('fill-none stroke-current stroke-2', refusal ? 'text-danger' : 'text-edge-active')}>
      <path d={curveThrough([{ x: fromX, y: fromY }, end])} />
      <circle cx={end.x} cy={end.y} r={3} className="fill-current" />
      {box && <rect {...box} rx={12} className="fill-current/5" />}
      {box && refusal && (
        <foreignObject x={box.x} y={box.y + box.height + GRID} width={box.width} height={80}>
          <p className="rounded-md border border-danger-border bg-danger-soft px-2 py-1 text-xs">{refusal}</p>
        </foreignObject>
      )}
    </g>
  )
}
