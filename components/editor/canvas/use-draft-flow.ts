import type { EdgeChangeset, NodeChangeset, OnNodeDrag, SelectionChange } from '@xyflow/react'
import { useCallback, useMemo } from 'react'
import { LIFT, sceneOf, toFlowEdges, toFlowNode, useUnchanged } from '@/components/canvas/scene'
import type { Problem } from '@/lib/checks'
import type { WorkflowNode } from '@/lib/workflow/file'
import { carry } from '@/lib/workflow/moves'
import { outlineOf } from '@/lib/workflow/outline'
import { boxesOf } from '@/lib/workflow/placement'
import type { Box } from '@/lib/workflow/shape'
import { summarize } from '../kinds'
import { useEditor, useFile, useSession } from '../state/context'
import type { DraftEdge, DraftNode } from './parts'
import { useNodeDrag } from './use-node-drag'

interface DraftFlow {
  nodes: DraftNode[]
  edges: DraftEdge[]
  onNodesChange(changes: NodeChangeset<DraftNode>): void
  onNodeDrag: OnNodeDrag<DraftNode>
  onEdgesChange(changes: EdgeChangeset<DraftEdge>): void
}

/** Shows the draft to React Flow, and turns what React Flow reports into edits. */
export function useDraftFlow(): DraftFlow {
  const session = useSession()
  const file = useFile()
  const selection = useEditor((state) => state.selection)
  const report = useEditor((state) => state.report)
  const { corners, followMoves, onNodeDrag } = useNodeDrag()

  const scene = useMemo(() => sceneOf(outlineOf(file)), [file])
  const restingBoxes = useMemo(() => boxesOf(file), [file])
  const boxes = useMemo(() => carry(scene.nesting, restingBoxes, corners), [scene, restingBoxes, corners])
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
          isEmpty: scene.nesting.membersOf(index).length === 0,
        }
        return { ...toFlowNode(card, restingBoxes[index] as Box, look), selected: selected.has(card.key) }
      })
    }, [scene, restingBoxes, file, report, selection]),
  )
  const nodes = useMemo(
    () =>
      resting.map((node, index) => {
        if (boxes[index] === restingBoxes[index]) return node
        const { x, y } = boxes[index] as Box
        return { ...node, position: { x, y }, zIndex: (node.zIndex ?? 0) + LIFT }
      }),
    [resting, restingBoxes, boxes],
  )
  const edges = useUnchanged(
    useMemo(() => {
      const selected = new Set(selection.edges)
      const lines = toFlowEdges(scene, boxes, ({ port }) => ({ stray: port.stray }))
      return lines.map((line) => ({ ...line, selected: selected.has(line.id) }))
    }, [scene, boxes, selection]),
  )

  const onNodesChange = useCallback(
    (changes: NodeChangeset<DraftNode>) => {
      const selections = changes.getByType('select')
      if (selections.length > 0)
        session.select({ ...session.selection, nodes: toggled(session.selection.nodes, selections) })
      followMoves(changes)
    },
    [session, followMoves],
  )
  const onEdgesChange = useCallback(
    (changes: EdgeChangeset<DraftEdge>) =>
      session.select({ ...session.selection, edges: toggled(session.selection.edges, changes.getByType('select')) }),
    [session],
  )

  return { nodes, edges, onNodesChange, onNodeDrag, onEdgesChange }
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
