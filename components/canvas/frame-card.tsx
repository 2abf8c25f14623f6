import type { ReactNode } from 'react'
import { cn } from '@/components/ui/cn'
import { kindOf } from '@/lib/nodes/registry'
import { CARD } from '@/lib/workflow/shape'
import { CardFittings, CardHeading, type NodeCardProps, SELECTED } from './node-card'

// A loop is a tinted sheet with others stacked behind it. A sync block is sealed by a double wall.
const looks = {
  loop: {
    frame: 'border-violet-500/50 bg-violet-500/6',
    trim: 'inset-y-3 -right-[7px] w-1.5 rounded-r-lg border border-l-0 bg-inherit',
  },
  sync: {
    frame: 'border-control bg-muted',
    trim: 'inset-x-1 top-15 bottom-1 rounded-t-sm rounded-b-lg border opacity-45',
  },
}

interface FrameCardProps extends NodeCardProps {
  /** At the right end of the header. */
  aside?: ReactNode
  /** Drawn on the frame's ground, behind its nodes. */
  ground?: ReactNode
}

/** A container. Its nodes are not its children in the page: they are drawn over it. */
export function FrameCard({ aside, ground, ...props }: FrameCardProps): ReactNode {
  const { card, selected, muted, className } = props
  const container = kindOf(card.kind)?.container ?? 'loop'
  const { frame, trim } = looks[container]
  return (
    <div
      data-container={container}
      className={cn(
        'group/card relative size-full rounded-xl border',
        frame,
        muted && 'border-dashed border-input bg-transparent text-muted-foreground',
        selected && SELECTED,
        className,
      )}
    >
      <div className={cn('absolute border-inherit', trim)} />
      <div
        data-header
        style={{ height: CARD.height - 1 }}
        className={cn('flex items-center rounded-t-[11px] border-b border-inherit bg-surface', muted && 'bg-canvas')}
      >
        <CardHeading {...props} />
        {aside && <div className="shrink-0 pr-3">{aside}</div>}
      </div>
      {ground}
      <CardFittings {...props} />
    </div>
  )
}
