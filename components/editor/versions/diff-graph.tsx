import { type EdgeProps, type NodeChangeset, type NodeProps, ReactFlowProvider, useReactFlow } from '@xyflow/react'
import { type ReactNode, useEffect, useId, useMemo, useRef } from 'react'
import { Canvas, FIT } from '@/components/canvas/canvas'
import { EdgeLine } from '@/components/canvas/edge-line'
import { FrameCard } from '@/components/canvas/frame-card'
import { NodeCard, type NodeCardProps } from '@/components/canvas/node-card'
import { READ_ONLY } from '@/components/canvas/read-only'
import { type CardNode, type LineEdge, sceneOf, toFlowEdges, toFlowNode } from '@/components/canvas/scene'
import { cn } from '@/components/ui/cn'
import { toneClasses } from '@/components/ui/tone'
import { kindOf } from '@/lib/nodes/registry'
import type { Change, EdgeChange } from '@/lib/workflow/diff'
import type { DiffPicture } from '@/lib/workflow/diff/picture'
import type { Box } from '@/lib/workflow/shape'
import type { Chosen } from './change-list'
import { ChangeBadge, changeLook } from './change-look'

type DiffNode = CardNode<{ change: Change | null; detail: string }>
type DiffEdge = LineEdge<{ change: EdgeChange['change'] | null }>

interface DiffGraphProps {
  label: string
  picture: DiffPicture
  chosen?: Chosen | null
  onChoose?(change: Chosen | null): void
}

const nodeTypes = { card: DiffCard, frame: DiffFrame }
const edgeTypes = { line: DiffLine }
/** Nodes further apart than this cannot be read when both are in view. */
const NEAR = { wide: 1100, narrow: 300 }
const MOST_NODES_DRAWN_OUT_OF_VIEW = 100

/** It fills its parent, which must have a height. */
export function DiffGraph(props: DiffGraphProps): ReactNode {
  return (
    <ReactFlowProvider>
      <Graph {...props} />
    </ReactFlowProvider>
  )
}

function Graph({ label, picture, chosen = null, onChoose }: DiffGraphProps): ReactNode {
  const { outline, boxes, nodeChanges, edgeChanges } = picture
  const { fitView } = useReactFlow()
  const scene = useMemo(() => sceneOf(outline), [outline])
  const plainNodes = useMemo(
    () =>
      scene.cards.map((card, index): DiffNode => {
        const found = nodeChanges[index]
        const labels = found?.change === 'changed' ? found.settings.map((setting) => setting.label) : []
        const detail = labels.join(', ') || (kindOf(card.node.kind)?.title ?? card.node.kind)
        return {
          ...toFlowNode(card, boxes[index] as Box, { change: found?.change ?? null, detail }),
          ariaLabel: found ? `${card.node.name}: ${changeLook[found.change].label}` : card.node.name,
          selectable: found !== undefined,
          focusable: found !== undefined,
        }
      }),
    [scene, boxes, nodeChanges],
  )
  const nodes = useMemo(
    () => plainNodes.map((node, index) => (nodeChanges[index] === chosen ? { ...node, selected: true } : node)),
    [plainNodes, nodeChanges, chosen],
  )
  const edges = useMemo(
    () => toFlowEdges(scene, boxes, ({ edge }) => ({ change: edgeChanges.get(edge)?.change ?? null })),
    [scene, boxes, edgeChanges],
  )
  const places = useMemo(() => {
    const at = (indexes: number[]): DiffNode[] => indexes.map((index) => plainNodes[index] as DiffNode)
    const found = new Map<Chosen | undefined, DiffNode[]>(nodeChanges.map((change, index) => [change, at([index])]))
    for (const { edge, from, to } of scene.lines) found.set(edgeChanges.get(edge), at([from, to]))
    found.delete(undefined)
    return found
  }, [scene, plainNodes, nodeChanges, edgeChanges])

  // A node that was chosen here is in view already.
  const chosenHere = useRef<Chosen | null>(null)
  useEffect(() => {
    const sought = chosen && chosen !== chosenHere.current && places.get(chosen)
    if (sought) fitView({ ...FIT, nodes: sought })
    chosenHere.current = null
  }, [chosen, places, fitView])

  function followSelection(changes: NodeChangeset<DiffNode>): void {
    const selections = changes.getByType('select')
    if (selections.length === 0) return
    const key = selections.find(({ selected }) => selected)?.id
    chosenHere.current = nodeChanges[nodes.findIndex(({ id }) => id === key)] ?? null
    onChoose?.(chosenHere.current)
  }

  return (
    <Canvas<DiffNode, DiffEdge>
      id={useId()}
      aria-label={label}
      nodes={nodes}
      edges={edges}
      nodeTypes={nodeTypes}
      edgeTypes={edgeTypes}
      onNodesChange={followSelection}
      {...READ_ONLY}
      fitView
      fitViewOptions={{ ...FIT, nodes: firstInView(plainNodes, [...places.values()].flat()) }}
      onlyRenderVisibleElements={nodes.length > MOST_NODES_DRAWN_OUT_OF_VIEW}
      panOnScroll
    />
  )
}

/** The whole workflow if it can be read like that, and else the changes that lie near the first. */
function firstInView(all: DiffNode[], changed: DiffNode[]): DiffNode[] {
  const first = changed[0] ?? all[0]
  if (!first) return all
  const near = matchMedia('(min-width: 48rem)').matches ? NEAR.wide : NEAR.narrow
  const isNear = ({ position }: DiffNode): boolean =>
    Math.hypot(position.x - first.position.x, position.y - first.position.y) < near
  return all.every(isNear) ? all : (changed.length > 0 ? changed : all).filter(isNear)
}

function cardProps({ data, selected }: NodeProps<DiffNode>): NodeCardProps {
  const { change, detail } = data.look
  return {
    card: data,
    selected,
    muted: change === 'removed',
    className: cn(change && !selected && borders[change]),
    badge: change && <ChangeBadge change={change} />,
    children: <span className="truncate">{detail}</span>,
  }
}

const borders = {
  added: 'border-success ring-3 ring-success/15',
  changed: 'border-warning ring-3 ring-warning/15',
  removed: 'border-danger ring-3 ring-danger/15',
}

function DiffCard(node: NodeProps<DiffNode>): ReactNode {
  return <NodeCard {...cardProps(node)} />
}

function DiffFrame(node: NodeProps<DiffNode>): ReactNode {
  return <FrameCard {...cardProps(node)} />
}

const lineLooks = {
  added: { line: '[&>g]:text-success', pill: 'fill-success-soft stroke-success-border', width: 58 },
  removed: {
    line: '[&>g]:text-danger [&>g>path:first-child]:[stroke-dasharray:2_4]',
    pill: 'fill-danger-soft stroke-danger-border',
    width: 72,
  },
}

function DiffLine({ data }: EdgeProps<DiffEdge>): ReactNode {
  if (!data) return null
  const { change } = data.look
  if (!change) return <EdgeLine line={data} tone="plain" />
  const { label, icon: Icon, tone } = changeLook[change]
  const { line, pill, width } = lineLooks[change]
  const [left, middle] = [data.middle.x - width / 2, data.middle.y]
  return (
    <g data-change={change} className={cn(line, toneClasses[tone].text)}>
      <EdgeLine line={data} tone="strong" />
      <rect x={left} y={middle - 9} width={width} height={18} rx={9} className={pill} />
      <Icon aria-hidden x={left + 5} y={middle - 5} size={10} />
      <text x={left + 17} y={middle + 3.5} className="fill-current text-[10px] font-medium">
        {label}
      </text>
    </g>
  )
}
