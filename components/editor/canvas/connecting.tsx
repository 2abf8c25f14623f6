// Dragging an edge from a port. Anywhere on a node counts as its way in.
import type { ConnectionLineComponentProps, HandleBounds } from '@xyflow/react'
import { type ReactNode, useMemo } from 'react'
import { curveThrough } from '@/components/canvas/route'
import { handleOf } from '@/components/canvas/scene'
import { cn } from '@/components/ui/cn'
import { portsOf } from '@/lib/nodes/registry'
import { levelOfExit, refuseConnection } from '@/lib/workflow/edit-rules'
import type { WorkflowFile } from '@/lib/workflow/file'
import { nodeKeys } from '@/lib/workflow/keys'
import { Nesting } from '@/lib/workflow/nesting'
import { boxesOf } from '@/lib/workflow/placement'
import { type Box, CARD, contains, GRID, type Point } from '@/lib/workflow/shape'
import { useFile } from '../state/context'
import type { Exit } from '../state/use-commands'

export function exitOf(file: WorkflowFile, handle: HandleBounds): Exit | undefined {
  const node = file.nodes[nodeKeys(file.nodes).indexOf(handle.nodeId)]
  const port = node && portsOf(node).find((name) => handleOf(name) === handle.id)
  return node && port !== undefined ? { from: node.id, port } : undefined
}

/**
 * Gives a way to find the index of the node that an edge would reach at a point, or -1 over empty ground.
 * The frames that the edge runs in are ground, apart from their headers.
 */
export function targetFinder(file: WorkflowFile, exit: Exit): (point: Point) => number {
  const nesting = new Nesting(file.nodes)
  const around = new Set(nesting.outwardFrom(levelOfExit(file, exit)))
  const areas = boxesOf(file).map((box, index) => (around.has(index) ? { ...box, height: CARD.height } : box))
  return (point) => nesting.outsideIn.findLast((index) => contains(areas[index] as Box, point, GRID)) ?? -1
}

/** Shows, before the drop, which node the edge would reach, or why it cannot. */
export function ConnectionLine({ fromHandle, fromX, fromY, toX, toY }: ConnectionLineComponentProps): ReactNode {
  const file = useFile()
  const boxes = useMemo(() => boxesOf(file), [file])
  const exit = useMemo(() => exitOf(file, fromHandle), [file, fromHandle])
  const targetAt = useMemo(() => exit && targetFinder(file, exit), [file, exit])
  const index = targetAt?.({ x: toX, y: toY }) ?? -1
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
        <foreignObject x={box.x} y={box.y + box.height + GRID} width={box.width} height={120}>
          <p className="rounded-md border border-danger-border bg-danger-soft px-2 py-1 text-xs">{refusal}</p>
        </foreignObject>
      )}
    </g>
  )
}
