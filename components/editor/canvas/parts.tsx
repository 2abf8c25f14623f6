// The editor's own nodes, around the shared cards.

import type { Node, NodeProps } from '@xyflow/react'
import { Ban, Plus } from 'lucide-react'
import { memo, type ReactNode } from 'react'
import { useShallow } from 'zustand/react/shallow'
import { FrameCard } from '@/components/canvas/frame-card'
import { NodeCard, type NodeCardProps } from '@/components/canvas/node-card'
import type { CardNode } from '@/components/canvas/scene'
import { Badge } from '@/components/ui/badge'
import { cn } from '@/components/ui/cn'
import type { Problem } from '@/lib/checks'
import { counted } from '@/lib/counted'
import { builtIn } from '@/lib/nodes/built-in'
import { CARD, FRAME_PADDING } from '@/lib/workflow/shape'
import { summarize } from '../kinds'
import { FindingIcon } from '../problems'
import { useEditor } from '../state/context'
import { TrialBadge, useTrialLine } from '../trial/on-canvas'
import { DraftLine } from './draft-line'
import { NoteCard, type NoteNode } from './note-card'

export type DraftNode = CardNode<{ id: string; index: number; isEmpty: boolean }>
export type CanvasNode = DraftNode | NoteNode | Node<DraftNode['data'], 'block'>

const messagesByNode = new WeakMap<Problem[], Map<string | null, string[]>>()

function messagesOf(problems: Problem[], id: string): string[] {
  let messages = messagesByNode.get(problems)
  if (!messages) {
    messages = new Map()
    for (const { node, message } of problems) if (!messages.get(node)?.push(message)) messages.set(node, [message])
    messagesByNode.set(problems, messages)
  }
  return messages.get(id) ?? []
}

function useSummary({ id, index }: DraftNode['data']['look']): string {
  const catalog = useEditor((state) => state.catalog)
  const node = useEditor(({ history }) => {
    const { nodes } = history.present.file
    // After a deletion, the card learns its new index a moment later.
    return nodes[index]?.id === id ? nodes[index] : nodes.find((other) => other.id === id)
  })
  // Schedules are in the node's own settings. The other ways in belong to the installation.
  const waysIn = useEditor(({ summary }) =>
    node?.kind === 'trigger'
      ? summary.startsBy.flatMap((source) => (source === 'schedule' ? [] : `${builtIn[source].name} · `)).join('')
      : '',
  )
  return node ? waysIn + summarize(node, catalog) : ''
}

function useCardProps({ id, data, selected }: NodeProps<DraftNode>): NodeCardProps {
  const trialLine = useTrialLine(id)
  const summary = useSummary(data.look)
  const problems = useEditor(useShallow(({ report }) => messagesOf(report.problems, data.look.id)))
  const warnings = useEditor(useShallow(({ report }) => messagesOf(report.warnings, data.look.id)))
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
  // Over an edge that would take it, the card in hand lets the edge show through.
  const isOverEdge = useEditor(({ dropTarget }) => node.selected && dropTarget?.isEdge === true)
  return <NodeCard {...useCardProps(node)} className={cn('hover:border-control', isOverEdge && 'opacity-60')} />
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

function looksTheSame(old: NodeProps<DraftNode>, next: NodeProps<DraftNode>): boolean {
  return old.data === next.data && old.selected === next.selected
}

export const nodeTypes = {
  card: memo(DraftCard, looksTheSame),
  frame: memo(DraftFrame, looksTheSame),
  note: NoteCard,
  block: (): ReactNode => null,
}
export const edgeTypes = { line: DraftLine }
