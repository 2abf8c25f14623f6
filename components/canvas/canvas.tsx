'use client'

import './canvas.css'
import { Background, type Edge, type Node, Panel, ReactFlow, type ReactFlowProps, useReactFlow } from '@xyflow/react'
import { type LucideIcon, Minus, Plus, Scan } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Tooltip } from '@/components/ui/tooltip'
import { GRID } from '@/lib/workflow/shape'

/** The toolbar lies in the bottom padding. */
export const FIT = { padding: { x: '40px', top: '40px', bottom: '68px' }, maxZoom: 1 } as const

interface CanvasProps<CardNode extends Node, LineEdge extends Edge> extends ReactFlowProps<CardNode, LineEdge> {
  /** More buttons, after those that zoom. */
  tools?: ReactNode
  /** Takes the place of React Flow's own way to fit the view. */
  onFit?(): void
}

/** The dotted ground and the zoom buttons that every view of a workflow has. Needs a ReactFlowProvider. */
export function Canvas<CardNode extends Node, LineEdge extends Edge>({
  tools,
  onFit,
  children,
  ...props
}: CanvasProps<CardNode, LineEdge>): ReactNode {
  const { zoomIn, zoomOut, fitView } = useReactFlow()
  return (
    <ReactFlow minZoom={0.1} maxZoom={2} deleteKeyCode={null} zoomOnDoubleClick={false} zIndexMode="manual" {...props}>
      <Background gap={2 * GRID} size={1.25} />
      <Panel position="bottom-left" className="m-3 flex gap-0.5 rounded-lg border bg-surface p-0.5 shadow-xs">
        <CanvasButton icon={Minus} label="Zoom out" onClick={() => zoomOut()} />
        <CanvasButton icon={Plus} label="Zoom in" onClick={() => zoomIn()} />
        <CanvasButton icon={Scan} label="Fit to view" onClick={onFit ?? (() => fitView(FIT))} />
        {tools}
      </Panel>
      {children}
    </ReactFlow>
  )
}

interface CanvasButtonProps {
  icon: LucideIcon
  label: string
  shortcut?: string
  disabled?: boolean
  'aria-pressed'?: boolean
  onClick(): void
}

export function CanvasButton({ icon: Icon, label, shortcut, ...props }: CanvasButtonProps): ReactNode {
  return (
    <Tooltip content={label} shortcut={shortcut}>
      <Button variant="ghost" size="sm" iconOnly aria-label={label} className="aria-pressed:bg-accent" {...props}>
        <Icon />
      </Button>
    </Tooltip>
  )
}
