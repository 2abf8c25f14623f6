// The editor's own node and edge, around the shared card and line.
import { EdgeLabelRenderer, type EdgeProps, type NodeProps } from '@xyflow/react'
import { Ban, Plus, Trash2 } from 'lucide-react'
import { memo, type ReactNode } from 'react'
import { EdgeLine } from '@/components/canvas/edge-line'
import { FrameCard } from '@/components/canvas/frame-card'
import { NodeCard, type NodeCardProps } from '@/components/canvas/node-card'
import type { CardNode, LineEdge } from '@/components/canvas/scene'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { CARD, FRAME_PADDING } from '@/lib/workflow/shape'
import { counted, FindingIcon } from '../problems'
import { useEditor } from '../state/context'
import { useCommands } from '../state/use-commands'
import { TrialBadge, useTrialLine, useTrialTone } from '../trial/on-canvas'

export type DraftNode = CardNode<{ summary: string; problems: string[]; warnings: string[]; isEmpty: boolean }>
export type DraftEdge = LineEdge<{ stray: boolean }>

function useCardProps({ id, data, selected }: NodeProps<DraftNode>): NodeCardProps {
  const trialLine = useTrialLine(id)
  const { summary, problems, warnings } = data.look
  const isWarning = problems.length === 0
  const messages = isWarning ? warnings : problems
  const findings = messages.length > 0 && (
    <Badge
      role="img"
      tone={isWarning ? 'warning' : 'danger'}
      aria-label={counted(messages.length, isWarning ? 'warning' : 'problem')}
      title={messages.join('\n')}
    >
      <FindingIcon isWarning={isWarning} />
      {messages.length}
    </Badge>
  )
  const badge = (
    <>
      <TrialBadge nodeKey={id} />
      {findings}
    </>
  )
  const children = <span className="truncate">{trialLine ?? summary}</span>
  return { card: data, selected, connectable: true, badge, children }
}

function DraftCard(node: NodeProps<DraftNode>): ReactNode {
  return <NodeCard {...useCardProps(node)} className="hover:border-control" />
}

function DraftFrame(node: NodeProps<DraftNode>): ReactNode {
  const target = useEditor(({ dropTarget }) => (dropTarget?.key === node.id ? dropTarget : null))
  const refusal = target?.refusal
  return (
    <FrameCard
      {...useCardProps(node)}
      className={cn(
        target && 'border-ring bg-ring/12 ring-3 ring-ring/25',
        refusal && 'border-danger bg-danger/10 ring-danger/25 hover:border-danger',
      )}
      ground={
        <>
          {node.data.look.isEmpty && <DropHint />}
          {refusal && <Refusal reason={refusal} />}
        </>
      }
    />
  )
}

/** It takes the place that the first node will have. */
function DropHint(): ReactNode {
  return (
    <p
      style={{ ...CARD, left: FRAME_PADDING.side - 1, top: FRAME_PADDING.top - 1 }}
      className="absolute flex items-center justify-center gap-1.5 rounded-xl border border-dashed border-control text-muted-foreground"
    >
      <Plus aria-hidden className="size-4" />
      Drop a node here
    </p>
  )
}

/** It covers the header, where neither the content nor the node in hand is likely to hide it. */
function Refusal({ reason }: { reason: string }): ReactNode {
  return (
    <p
      role="status"
      style={{ minHeight: CARD.height - 2 }}
      className="absolute inset-x-0 top-0 flex items-center gap-2.5 rounded-t-[11px] bg-danger-soft px-3 py-1 text-xs font-medium text-danger"
    >
      <Ban aria-hidden className="size-4 shrink-0" />
      {reason}
    </p>
  )
}

function DraftLine({ id, data, selected }: EdgeProps<DraftEdge>): ReactNode {
  const trialTone = useTrialTone(id)
  if (!data) return null
  const restingTone = data.look.stray ? 'wrong' : (trialTone ?? 'plain')
  return (
    <>
      <EdgeLine line={data} tone={selected ? 'strong' : restingTone} />
      {selected && <DeleteEdge edgeKey={id} {...data.middle} />}
    </>
  )
}

function DeleteEdge({ edgeKey, x, y }: { edgeKey: string; x: number; y: number }): ReactNode {
  const { remove } = useCommands()
  return (
    <EdgeLabelRenderer>
      <Button
        size="sm"
        iconOnly
        aria-label="Delete edge"
        style={{ left: x, top: y }}
        className="nopan pointer-events-auto absolute z-500 ml-2.5 -translate-y-1/2"
        onClick={() => remove({ edges: [edgeKey] })}
      >
        <Trash2 className="size-3.5" />
      </Button>
    </EdgeLabelRenderer>
  )
}

function looksTheSame(old: NodeProps<DraftNode>, next: NodeProps<DraftNode>): boolean {
  return old.data === next.data && old.selected === next.selected
}

export const nodeTypes = { card: memo(DraftCard, looksTheSame), frame: memo(DraftFrame, looksTheSame) }
export const edgeTypes = { line: DraftLine }
