'use client'

import { type EdgeProps, type NodeChangeset, type NodeProps, ReactFlowProvider } from '@xyflow/react'
import { type ReactNode, useMemo } from 'react'
import { Badge } from '@/components/ui/badge'
import { cn } from '@/components/ui/cn'
import { type Status, StatusBadge, shownStatusOf, statusLook } from '@/components/ui/status-badge'
import { toneClasses } from '@/components/ui/tone'
import type { StepView } from '@/lib/server/services/requests/views'
import { own } from '@/lib/value'
import type { Outline } from '@/lib/workflow/outline'
import type { Box } from '@/lib/workflow/shape'
import { Canvas } from './canvas'
import { EdgeLine } from './edge-line'
import { FrameCard } from './frame-card'
import { NodeCard, type NodeCardProps } from './node-card'
import { useLaidOut, useWithinPage } from './outline-view'
import { type CardNode, type LineEdge, type Scene, toFlowEdges, toFlowNode, useUnchanged } from './scene'

type Step = Pick<StepView, 'node' | 'status' | 'ports'> & Partial<Pick<StepView, 'iterations'>>
type Visits = { status: Status; count: number; ports: string[]; iterations: StepView['iterations'] }
type ProgressNode = CardNode<{ visits: Visits | null; shownIteration: number | null }>
type ProgressEdge = LineEdge<{ taken: boolean }>

interface ProgressGraphProps {
  outline: Outline
  /** Oldest first. Of each loop, those of one iteration. */
  steps: Step[]
  /** By loop, which iteration that is, counting from 0. */
  shownIterations?: Record<string, number>
  selectedNode: string | null
  onSelectNode(id: string | null): void
}

const nodeTypes = { card: ProgressCard, frame: ProgressFrame }
const edgeTypes = { line: ProgressLine }

/** A request drawn on its workflow. It fills its parent, which must have a height. */
export function ProgressGraph(props: ProgressGraphProps): ReactNode {
  return (
    <ReactFlowProvider>
      <Graph {...props} />
    </ReactFlowProvider>
  )
}

function Graph({ outline, steps, shownIterations, selectedNode, onSelectNode }: ProgressGraphProps): ReactNode {
  const { scene, boxes } = useLaidOut(outline)
  const visits = useMemo(() => visitsByNode(steps, scene), [steps, scene])

  const nodes = useMemo(
    () =>
      scene.cards.map((card, index) => {
        const visited = visits.get(card.node.id) ?? null
        const shownIteration = own(shownIterations ?? {}, card.node.id) ?? null
        return {
          ...toFlowNode(card, boxes[index] as Box, { visits: visited, shownIteration }),
          ariaLabel: `${card.node.name}: ${visited ? statusLook[visited.status].label : 'Not reached'}`,
          selected: card.node.id === selectedNode,
        }
      }),
    [scene, boxes, visits, shownIterations, selectedNode],
  )
  const edges = useMemo(
    () =>
      toFlowEdges(scene, boxes, ({ edge, port }) => ({
        taken: port.inner ? visits.has(edge.to) : (visits.get(edge.from)?.ports.includes(edge.port) ?? false),
      })),
    [scene, boxes, visits],
  )

  function followSelection(changes: NodeChangeset<ProgressNode>): void {
    const selections = changes.getByType('select')
    const chosen = selections.find(({ selected }) => selected)?.id
    if (selections.length > 0) onSelectNode(scene.cards.find(({ key }) => key === chosen)?.node.id ?? null)
  }

  return (
    <Canvas<ProgressNode, ProgressEdge>
      aria-label="Progress graph"
      nodes={useUnchanged(nodes)}
      edges={useUnchanged(edges)}
      nodeTypes={nodeTypes}
      edgeTypes={edgeTypes}
      onNodesChange={followSelection}
      {...useWithinPage()}
    />
  )
}

function visitsByNode(steps: Step[], { cards }: Scene): Map<string, Visits> {
  const kinds = new Map(cards.map(({ node }) => [node.id, node.kind]))
  const visits = new Map<string, Visits>()
  for (const { node, status, ports, iterations = null } of steps) {
    const before = visits.get(node)
    visits.set(node, {
      status: shownStatusOf({ kind: kinds.get(node) ?? '', status, ports }),
      iterations,
      count: (before?.count ?? 0) + 1,
      ports: [...new Set([...(before?.ports ?? []), ...ports])],
    })
  }
  return visits
}

function cardProps({ data, selected }: NodeProps<ProgressNode>): NodeCardProps {
  const { visits } = data.look
  const needsAttention = visits && visits.status !== 'completed'
  return {
    card: data,
    selected,
    muted: !visits,
    className: cn(needsAttention && !selected && toneClasses[statusLook[visits.status].tone].border),
    badge: visits && visits.count > 1 && <Badge>{visits.count} visits</Badge>,
    children: visits ? <StatusBadge status={visits.status} className="h-4.5 px-1 text-[11px]" /> : 'Not reached',
  }
}

function ProgressCard(node: NodeProps<ProgressNode>): ReactNode {
  return <NodeCard {...cardProps(node)} />
}

function ProgressFrame(node: NodeProps<ProgressNode>): ReactNode {
  const { visits, shownIteration } = node.data.look
  const { children: status, ...props } = cardProps(node)
  const noun = node.data.kind === 'for_each' ? 'Item' : 'Iteration'
  return (
    <FrameCard {...props} aside={visits && shownIteration !== null && <Badge>{`${noun} ${shownIteration + 1}`}</Badge>}>
      {status}
      {visits?.iterations && <span className="truncate tabular-nums">{countOf(visits.iterations)}</span>}
    </FrameCard>
  )
}

/** A While has no total. */
function countOf({ finished, total }: NonNullable<StepView['iterations']>): string {
  const count = finished.toLocaleString('en')
  return total === null ? `${count} done` : `${count} of ${total.toLocaleString('en')}`
}

function ProgressLine({ data }: EdgeProps<ProgressEdge>): ReactNode {
  return data && <EdgeLine line={data} tone={data.look.taken ? 'strong' : 'muted'} />
}
