'use client'

import {
  type EdgeProps,
  type NodeChangeset,
  type NodeProps,
  ReactFlowProvider,
  useReactFlow,
  useViewportStore,
} from '@xyflow/react'
import { type ReactNode, useEffect, useMemo, useState } from 'react'
import { Badge } from '@/components/ui/badge'
import { cn } from '@/components/ui/cn'
import { StatusBadge, statusLook } from '@/components/ui/status-badge'
import { toneClasses } from '@/components/ui/tone'
import type { StepView } from '@/lib/server/services/requests/views'
import { positionsOf } from '@/lib/workflow/layout'
import type { Outline } from '@/lib/workflow/outline'
import type { Point } from '@/lib/workflow/shape'
import { Canvas, FIT } from './canvas'
import { EdgeLine } from './edge-line'
import { NodeCard } from './node-card'
import { type CardNode, type LineEdge, sceneOf, toFlowEdges, toFlowNode, useUnchanged } from './scene'

type Step = Pick<StepView, 'node' | 'status' | 'ports'> & Partial<Pick<StepView, 'iterations'>>
type Visits = { status: Step['status']; count: number; ports: string[] }
type ProgressNode = CardNode<Visits | null>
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

const nodeTypes = { card: ProgressCard }
const edgeTypes = { line: ProgressLine }

/** A request drawn on its workflow. It fills its parent, which must have a height. */
export function ProgressGraph(props: ProgressGraphProps): ReactNode {
  return (
    <ReactFlowProvider>
      <Graph {...props} />
    </ReactFlowProvider>
  )
}

function Graph({ outline, steps, selectedNode, onSelectNode }: ProgressGraphProps): ReactNode {
  const scene = useMemo(() => sceneOf(outline), [outline])
  const positions = useMemo(() => positionsOf(outline), [outline])
  const visits = useMemo(() => visitsByNode(steps), [steps])

  const nodes = useMemo(
    () =>
      scene.cards.map((card, index) => {
        const look = visits.get(card.node.id) ?? null
        return {
          ...toFlowNode(card, positions[index] as Point, look),
          ariaLabel: `${card.node.name}: ${look ? statusLook[look.status].label : 'Not reached'}`,
          selected: card.node.id === selectedNode,
        }
      }),
    [scene, positions, visits, selectedNode],
  )
  const edges = useMemo(
    () =>
      toFlowEdges(scene, positions, ({ edge }) => ({
        taken: visits.get(edge.from)?.ports.includes(edge.port) ?? false,
      })),
    [scene, positions, visits],
  )

  function followSelection(changes: NodeChangeset<ProgressNode>): void {
    const selections = changes.getByType('select')
    const chosen = selections.find(({ selected }) => selected)?.id
    if (selections.length > 0) onSelectNode(scene.cards.find(({ key }) => key === chosen)?.node.id ?? null)
  }

  useFitOnResize()
  const isTouched = useIsTouchScreen()
  return (
    <Canvas<ProgressNode, ProgressEdge>
      aria-label="Progress graph"
      className="scrolls-with-page"
      nodes={useUnchanged(nodes)}
      edges={useUnchanged(edges)}
      nodeTypes={nodeTypes}
      edgeTypes={edgeTypes}
      onNodesChange={followSelection}
      defaultEdgeOptions={READ_ONLY_EDGE}
      fitView
      fitViewOptions={FIT}
      nodesDraggable={false}
      nodesConnectable={false}
      edgesFocusable={false}
      selectionKeyCode={null}
      multiSelectionKeyCode={null}
      panActivationKeyCode={null}
      panOnDrag={!isTouched}
      zoomOnScroll={false}
      preventScrolling={false}
    />
  )
}

const READ_ONLY_EDGE = { selectable: false }

function visitsByNode(steps: Step[]): Map<string, Visits> {
  const visits = new Map<string, Visits>()
  for (const { node, status, ports } of steps) {
    const before = visits.get(node)
    visits.set(node, {
      status,
      count: (before?.count ?? 0) + 1,
      ports: [...new Set([...(before?.ports ?? []), ...ports])],
    })
  }
  return visits
}

function useFitOnResize(): void {
  const { fitView } = useReactFlow()
  const area = useViewportStore(({ width, height }) => width * height)
  useEffect(() => {
    if (area > 0) fitView(FIT)
  }, [area, fitView])
}

/** There a swipe has to scroll the page. */
function useIsTouchScreen(): boolean {
  const [isTouchScreen, setIsTouchScreen] = useState(false)
  useEffect(() => setIsTouchScreen(matchMedia('(pointer: coarse)').matches), [])
  return isTouchScreen
}

function ProgressCard({ data, selected }: NodeProps<ProgressNode>): ReactNode {
  const { look } = data
  const needsAttention = look && look.status !== 'completed'
  return (
    <NodeCard
      card={data}
      selected={selected}
      muted={!look}
      className={cn(needsAttention && toneClasses[statusLook[look.status].tone].border)}
      badge={look && look.count > 1 && <Badge>{look.count} visits</Badge>}
    >
      {look ? <StatusBadge status={look.status} className="h-4.5 px-1 text-[11px]" /> : 'Not reached'}
    </NodeCard>
  )
}

function ProgressLine({ data }: EdgeProps<ProgressEdge>): ReactNode {
  return data && <EdgeLine line={data} tone={data.look.taken ? 'strong' : 'muted'} />
}
