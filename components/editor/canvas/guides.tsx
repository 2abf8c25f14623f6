import { ViewportPortal } from '@xyflow/react'
import type { ReactNode } from 'react'
import type { Guide } from '@/lib/workflow/alignment'

export function Guides({ guides }: { guides: Guide[] }): ReactNode {
  return (
    <ViewportPortal>
      <svg aria-hidden data-guides className="pointer-events-none absolute z-500 size-px overflow-visible">
        <path
          d={guides.map(({ from, to }) => `M${from.x},${from.y}L${to.x},${to.y}`).join('')}
          strokeDasharray="4 3"
          className="stroke-ring"
        />
      </svg>
    </ViewportPortal>
  )
}
