import type { ReactNode } from 'react'
import { KindIcon } from '@/components/canvas/kind-look'
import { useLaidOut } from '@/components/canvas/outline-view'
import { toFlowEdges } from '@/components/canvas/scene'
import { isContainer } from '@/lib/workflow/nesting'
import type { Outline } from '@/lib/workflow/outline'
import { type Box, boundsOf, CARD } from '@/lib/workflow/shape'

/** Leaves room for edges that go round the nodes. */
const MARGIN = 72
/** A small graph is drawn no larger than one of this height. */
const LEAST_HEIGHT = 900

/** The graph as the editor lays it out, small enough for a card. */
export function GraphPicture({ outline }: { outline: Outline }): ReactNode {
  const { scene, boxes } = useLaidOut(outline)
  const { x, y, width, height } = boundsOf(boxes)
  const marginY = Math.max(MARGIN, (LEAST_HEIGHT - height) / 2)
  return (
    <svg
      aria-hidden
      viewBox={`${x - MARGIN} ${y - marginY} ${width + 2 * MARGIN} ${height + 2 * marginY}`}
      className="size-full"
    >
      {toFlowEdges(scene, boxes, () => null).map(({ id, data }) => (
        <path
          key={id}
          d={data?.path}
          vectorEffect="non-scaling-stroke"
          strokeDasharray={data?.sendBack ? '3 2' : undefined}
          className="fill-none stroke-edge"
        />
      ))}
      {scene.cards.map(({ key, node }, index) => {
        const box = boxes[index] as Box
        return (
          <g key={key}>
            <rect
              {...box}
              rx={14}
              vectorEffect="non-scaling-stroke"
              className={isContainer(node) ? 'fill-primary/5 stroke-edge-muted' : 'fill-card stroke-edge-muted'}
            />
            <foreignObject {...box} height={CARD.height}>
              <div className="flex h-full items-center gap-3 pr-3 pl-1.5">
                <KindIcon kind={node.kind} className="size-11 rounded-xl" />
                <span className="truncate text-[22px] font-medium">{node.name}</span>
              </div>
            </foreignObject>
          </g>
        )
      })}
    </svg>
  )
}
