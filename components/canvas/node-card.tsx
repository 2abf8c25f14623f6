import { Handle, Position } from '@xyflow/react'
import type { ReactNode } from 'react'
import { cn } from '@/components/ui/cn'
import { FAILURE_PORT } from '@/lib/nodes/ports'
import type { PortShape } from '@/lib/workflow/shape'
import { KindIcon } from './kind-look'
import { type CardData, handleOf } from './scene'

interface NodeCardProps {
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

export function NodeCard({ card, selected, connectable, muted, badge, className, children }: NodeCardProps): ReactNode {
  const { kind, name, shape } = card
  return (
    <div
      className={cn(
        'group/card relative flex size-full flex-col rounded-xl border border-input bg-surface shadow-xs',
        muted && 'border-dashed bg-canvas text-muted-foreground shadow-none',
        className,
        selected && 'border-solid border-ring ring-3 ring-ring/25 hover:border-ring',
      )}
    >
      <div className="flex min-h-0 flex-1 items-center gap-2.5 px-3">
        <KindIcon kind={kind} className={cn('size-8 rounded-lg', muted && 'opacity-60 grayscale')} />
        <div className="min-w-0 flex-1">
          <div title={name} className="truncate font-medium">
            {name}
          </div>
          <div className="flex items-center gap-1.5 text-xs text-muted-foreground">{children}</div>
        </div>
      </div>
      {shape.labelled && <PortLabels ports={shape.ports.filter((port) => port.name !== FAILURE_PORT)} />}
      {badge && <div className="absolute -top-2.5 right-2.5 flex gap-1">{badge}</div>}
      <Handle type="target" position={Position.Top} isConnectable={false} className="invisible" />
      {shape.ports.map((port) => (
        <Port key={port.name} port={port} connectable={connectable ?? false} revealed={selected} />
      ))}
    </div>
  )
}

function PortLabels({ ports }: { ports: PortShape[] }): ReactNode {
  return (
    <div className="flex h-6 shrink-0 border-t text-center text-[11px]/5 text-muted-foreground">
      {ports.map(({ name, stray }) => (
        <span key={name} title={name} className={cn('flex-1 truncate px-1', stray && 'text-danger line-through')}>
          {portLabel(name)}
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
      style={{ left: port.x - 1 }}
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
      {isFailure && (
        <span className="pointer-events-none absolute top-1 left-8 rounded-sm bg-canvas text-[11px]/4 text-danger">
          failure
        </span>
      )}
    </Handle>
  )
}
