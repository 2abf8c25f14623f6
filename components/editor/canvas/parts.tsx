// The editor's own node and edge, around the shared card and line.
import { EdgeLabelRenderer, type EdgeProps, type NodeProps } from '@xyflow/react'
import { Trash2 } from 'lucide-react'
import { memo, type ReactNode } from 'react'
import { EdgeLine } from '@/components/canvas/edge-line'
import { NodeCard } from '@/components/canvas/node-card'
import type { CardNode, LineEdge } from '@/components/canvas/scene'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { counted, FindingIcon } from '../problems'
import { useCommands } from '../state/use-commands'

export type DraftNode = CardNode<{ summary: string; problems: string[]; warnings: string[] }>
export type DraftEdge = LineEdge<{ stray: boolean }>

function DraftCard({ data, selected }: NodeProps<DraftNode>): ReactNode {
  const { summary, problems, warnings } = data.look
  const isWarning = problems.length === 0
  const messages = isWarning ? warnings : problems
  const badge = messages.length > 0 && (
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
  return (
    <NodeCard card={data} selected={selected} connectable badge={badge} className="hover:border-control">
      <span className="truncate">{summary}</span>
    </NodeCard>
  )
}

function DraftLine({ id, data, selected }: EdgeProps<DraftEdge>): ReactNode {
  if (!data) return null
  const restingTone = data.look.stray ? 'wrong' : 'plain'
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
        className="nopan pointer-events-auto absolute z-10 ml-2.5 -translate-y-1/2"
        onClick={() => remove({ edges: [edgeKey] })}
      >
        <Trash2 className="size-3.5" />
      </Button>
    </EdgeLabelRenderer>
  )
}

export const nodeTypes = {
  card: memo(DraftCard, (old, next) => old.data === next.data && old.selected === next.selected),
}
export const edgeTypes = { line: DraftLine }
