import type { EdgeChangeset, NodeChangeset, SelectionChange } from '@xyflow/react'
import { useCallback, useMemo, useRef, useState } from 'react'
import { sceneOf, toFlowEdges, toFlowNode, useUnchanged } from '@/components/canvas/scene'
import type { Problem } from '@/lib/checks'
import { moveNodes } from '@/lib/workflow/edits'
import type { WorkflowNode } from '@/lib/workflow/file'
import { outlineOf } from '@/lib/workflow/outline'
import type { Point } from '@/lib/workflow/shape'
import { summarize } from '../kinds'
import { useEditor, useFile, useSession } from '../state/context'
import type { DraftEdge, DraftNode } from './parts'

interface DraftFlow {
  nodes: DraftNode[]
  edges: DraftEdge[]
  onNodesChange(changes: NodeChangeset<DraftNode>): void
  onEdgesChange(changes: EdgeChangeset<DraftEdge>): void
}

const NO_MOVES: ReadonlyMap<string, Point> = new Map()
const ORIGIN: Point = { x: 0, y: 0 }

/** Shows the draft to React Flow, and turns what React Flow reports into edits. */
export function useDraftFlow(): DraftFlow {
  const session = useSession()
  const file = useFile()
  const selection = useEditor((state) => state.selection)
  const report = useEditor((state) => state.report)
  // A drag becomes an edit only when it ends.
  const [dragged, setDragged] = useState(NO_MOVES)
  const wasDragging = useRef(false)

  const scene = useMemo(() => sceneOf(outlineOf(file)), [file])
  const resting = useUnchanged(
    useMemo((): DraftNode[] => {
      const [problems, warnings] = [messagesByNode(report.problems), messagesByNode(report.warnings)]
      const selected = new Set(selection.nodes)
      return scene.cards.map((card, index) => {
        const node = file.nodes[index] as WorkflowNode
        const look = {
          summary: summarize(node),
          problems: problems.get(node.id) ?? [],
          warnings: warnings.get(node.id) ?? [],
        }
        return { ...toFlowNode(card, node.position ?? ORIGIN, look), selected: selected.has(card.key) }
      })
    }, [scene, file, report, selection]),
  )
  const nodes = useMemo(
    () =>
      resting.map((node) => {
        const position = dragged.get(node.id)
        return position ? { ...node, position } : node
      }),
    [resting, dragged],
  )
  const edges = useUnchanged(
    useMemo(() => {
      const selected = new Set(selection.edges)
      const positions = nodes.map(({ position }) => position)
      const lines = toFlowEdges(scene, positions, ({ edge, from }) => ({
        stray: scene.cards[from]?.shape.ports.some(({ name, stray }) => stray && name === edge.port) ?? false,
      }))
      return lines.map((line) => ({ ...line, selected: selected.has(line.id) }))
    }, [scene, nodes, selection]),
  )

  const onNodesChange = useCallback(
    (changes: NodeChangeset<DraftNode>) => {
      const selections = changes.getByType('select')
      if (selections.length > 0)
        session.select({ ...session.selection, nodes: toggled(session.selection.nodes, selections) })

      const moves = changes.getByType('position')
      if (moves.length === 0) return
      const positions = new Map(moves.flatMap(({ id, position }) => (position ? [[id, position] as const] : [])))
      const isDragging = moves.some(({ dragging }) => dragging)
      setDragged(isDragging ? positions : NO_MOVES)
      // Each drag is a step of its own. Nudges with the arrow keys are undone together.
      const topic = wasDragging.current ? undefined : `nudge ${[...positions.keys()]}`
      wasDragging.current = isDragging
      if (!isDragging) session.edit((draft) => moveNodes(draft, positions), { topic })
    },
    [session],
  )
  const onEdgesChange = useCallback(
    (changes: EdgeChangeset<DraftEdge>) =>
      session.select({ ...session.selection, edges: toggled(session.selection.edges, changes.getByType('select')) }),
    [session],
  )

  return { nodes, edges, onNodesChange, onEdgesChange }
}

function toggled(keys: string[], changes: SelectionChange[]): string[] {
  const selected = new Set(keys)
  for (const { id, selected: isSelected } of changes) {
    if (isSelected) selected.add(id)
    else selected.delete(id)
  }
  return [...selected]
}

function messagesByNode(problems: Problem[]): Map<string | null, string[]> {
  const messages = new Map<string | null, string[]>()
  for (const { node, message } of problems) if (!messages.get(node)?.push(message)) messages.set(node, [message])
  return messages
}
