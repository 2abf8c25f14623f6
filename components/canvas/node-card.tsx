import { Handle, Position } from '@xyflow/react'
import type { ReactNode } from 'react'
import { cn } from '@/components/ui/cn'
import { FAILURE_PORT } from '@/lib/nodes/ports'
import { DEFAULT_PORT } from '@/lib/workflow/file'
import { CARD, type PortShape } from '@/lib/workflow/shape'
import { KindIcon } from './kind-look'
import { type CardData, handleOf } from './scene'

export interface NodeCardProps {
  card: CardData
  selected: boolean
  /** Whether edges can be dragged from its ports. */
  connectable?: boolean
  muted?: boolean
  /** Sits on the top right corner. */
  badge?: ReactNode
  className?: string
  /** The line under the name. */
  children: ReactNode
}

export function portLabel(port: string): string {
  return port === 'sent_back' ? 'sent back' : port
}

export const SELECTED = 'border-solid border-ring ring-3 ring-ring/25 hover:border-ring'

export function NodeCard(props: NodeCardProps): ReactNode {
  const { card, selected, muted, className } = props
  const { shape } = card
  return (
    <div
      className={cn(
        'group/card relative flex size-full flex-col rounded-xl border border-input bg-surface shadow-xs',
        muted && 'border-dashed bg-canvas text-muted-foreground shadow-none',
        className,
        selected && SELECTED,
      )}
    >
      <CardHeading {...props} />
      {shape.labelled && <PortLabels ports={shape.ports.filter((port) => port.name !== FAILURE_PORT)} />}
      <CardFittings {...props} />
    </div>
  )
}

export function CardHeading({ card: { kind, name }, muted, children }: NodeCardProps): ReactNode {
  return (
    <div className="flex min-h-0 min-w-0 flex-1 items-center gap-2.5 px-3">
      <KindIcon kind={kind} className={cn('size-8 rounded-lg', muted && 'opacity-60 grayscale')} />
      <div className="min-w-0 flex-1">
        <div title={name} className="truncate font-medium">
          {name}
        </div>
        <div className="flex items-center gap-1.5 text-xs text-muted-foreground">{children}</div>
      </div>
    </div>
  )
}

/** What sits on a node's edges: the badge and the ports. */
export function CardFittings({ card, selected, connectable = false, badge }: NodeCardProps): ReactNode {
  return (
    <>
      {badge && <div className="absolute -top-2.5 right-2.5 flex gap-1">{badge}</div>}
      <Handle type="target" position={Position.Top} isConnectable={false} className="invisible" />
      {card.shape.ports.map((port) => (
        <Port key={port.name} port={port} connectable={connectable} revealed={selected} />
      ))}
    </>
  )
}

function PortLabels({ ports }: { ports: PortShape[] }): ReactNode {
  return (
    <div className="flex h-6 shrink-0 border-t text-center text-[11px]/5 text-muted-foreground">
      {ports.map(({ name, stray }) => (
        <span key={name} title={name} className={cn('flex-1 truncate px-1', stray && 'text-danger line-through')}>
          {name === DEFAULT_PORT ? 'then' : portLabel(name)}
        </span>
      ))}
    </div>
  )
}

function Port({
  port,
  connectable,
  revealed,
}: {
  port: PortShape
  connectable: boolean
  revealed: boolean
}): ReactNode {
  const isFailure = port.name === FAILURE_PORT
  const quiet = !port.connected && (!connectable || (isFailure && !revealed))
  return (
    <Handle
      type="source"
      id={handleOf(port.name)}
      position={Position.Bottom}
      isConnectable={connectable && !port.stray}
      data-port={port.name}
      style={{ left: port.x - 1, bottom: port.inner ? `calc(100% - ${CARD.height - 1}px)` : undefined }}
      className={cn(
        'group/port grid size-6 place-items-center bg-transparent transition-opacity',
        quiet && 'opacity-0',
        quiet && connectable && 'group-hover/card:opacity-100',
      )}
    >
      <span
        className={cn(
          'pointer-events-none size-2.5 rounded-full border-[1.5px] border-edge bg-surface transition-transform',
          port.connected && 'bg-edge',
          (isFailure || port.stray) && ['border-danger', port.connected && 'bg-danger'],
          connectable ? 'group-hover/port:scale-140 group-hover/port:border-ring' : 'size-1.5',
        )}
      />
      {port.inner && connectable && (
        <span className="pointer-events-none absolute top-4.5 left-5.5 text-[11px]/4 text-muted-foreground">
          {port.name}
        </span>
      )}
      {isFailure && (
        <span className="pointer-events-none absolute top-1 left-8 rounded-sm bg-canvas text-[11px]/4 text-danger">
          failure
        </span>
      )}
    </Handle>
  )
}
