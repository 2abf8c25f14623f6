import type { EdgeChangeset, NodeChangeset, OnNodeDrag, SelectionChange } from '@xyflow/react'
import { useCallback, useMemo } from 'react'
import { frameLayer, LIFT, type Scene, sceneOf, toFlowEdges, toFlowNode, useUnchanged } from '@/components/canvas/scene'
import type { Guide } from '@/lib/workflow/alignment'
import type { CanvasNote, WorkflowFile } from '@/lib/workflow/file'
import { excerptOf } from '@/lib/workflow/find'
import { carry } from '@/lib/workflow/moves'
import { boxOfNote, isNoteKey, noteKeys } from '@/lib/workflow/notes'
import { outlineOf } from '@/lib/workflow/outline'
import { boxesOf, containerFinder } from '@/lib/workflow/placement'
import { type Box, middleOf, type Point } from '@/lib/workflow/shape'
import { useEditor, useSession } from '../state/context'
import type { DraftEdge } from './draft-line'
import type { NoteNode } from './note-card'
import type { CanvasNode } from './parts'
import { useNodeDrag } from './use-node-drag'
import { useNotes, useOutlinedFile } from './use-outlined-file'

interface DraftFlow {
  nodes: CanvasNode[]
  edges: DraftEdge[]
  guides: Guide[] | undefined
  onNodesChange(changes: NodeChangeset<CanvasNode>): void
  onNodeDrag: OnNodeDrag<CanvasNode>
  onEdgesChange(changes: EdgeChangeset<DraftEdge>): void
}

const lookOfLine = ({ port }: Scene['lines'][number]): { stray: boolean } => ({ stray: port.stray })

/**
 * Shows the draft to React Flow, and turns what React Flow reports into edits. It follows the outline alone, since
 * each card reads its own summary and findings. A drag renews only what is in hand, and the edges at it.
 */
export function useDraftFlow(): DraftFlow {
  const session = useSession()
  const file = useOutlinedFile()
  const selection = useEditor((state) => state.selection)
  const { inHand, followMoves, onNodeDrag } = useNodeDrag()

  const scene = useMemo(() => sceneOf(outlineOf(file)), [file])
  const restingBoxes = boxesOf(file)
  const boxes = useMemo(
    () => (inHand ? carry(scene.nesting, restingBoxes, inHand.corners) : restingBoxes),
    [scene, restingBoxes, inHand],
  )

  const cards = useUnchanged(
    useMemo(
      () =>
        scene.cards.map((card, index) =>
          toFlowNode(card, restingBoxes[index] as Box, {
            id: card.node.id,
            index,
            isEmpty: scene.nesting.membersOf(index).length === 0,
          }),
        ),
      [scene, restingBoxes],
    ),
  )
  const restingCards = useSelected(cards, selection.nodes)
  const restingNotes = useSelected(useNoteNodes(file, scene), selection.notes)
  const nodes = useMemo(
    () => [
      ...restingCards.map((card, index) => (boxes[index] === restingBoxes[index] ? card : lifted(card, boxes[index]))),
      ...restingNotes.map((note) => lifted(note, inHand?.positions.get(note.id))),
    ],
    [restingCards, restingNotes, restingBoxes, boxes, inHand],
  )

  const lines = useUnchanged(useMemo(() => toFlowEdges(scene, restingBoxes, lookOfLine), [scene, restingBoxes]))
  const restingEdges = useSelected(lines, selection.edges)
  const edges = useMemo(() => {
    if (boxes === restingBoxes) return restingEdges
    const rests = (index: number): boolean => boxes[index] === restingBoxes[index]
    return toFlowEdges(scene, boxes, lookOfLine, ({ from, to }, index) =>
      rests(from) && rests(to) ? restingEdges[index] : undefined,
    )
  }, [scene, boxes, restingBoxes, restingEdges])

  const onNodesChange = useCallback(
    (changes: NodeChangeset<CanvasNode>) => {
      const selections = changes.getByType('select')
      if (selections.length > 0) {
        const { nodes, edges, notes = [] } = session.selection
        const keys = toggled([...nodes, ...notes], selections)
        session.select({ nodes: keys.filter((key) => !isNoteKey(key)), edges, notes: keys.filter(isNoteKey) })
      }
      followMoves(changes)
    },
    [session, followMoves],
  )
  const onEdgesChange = useCallback(
    (changes: EdgeChangeset<DraftEdge>) =>
      session.select({ ...session.selection, edges: toggled(session.selection.edges, changes.getByType('select')) }),
    [session],
  )

  return { nodes, edges, guides: inHand?.guides, onNodesChange, onNodeDrag, onEdgesChange }
}

function useNoteNodes(file: WorkflowFile, { nesting }: Scene): NoteNode[] {
  const notes = useNotes()
  const nodes = useMemo((): NoteNode[] => {
    if (!notes) return []
    const containerAt = containerFinder(file)
    return noteKeys({ notes }).map((id, index) => {
      const note = notes[index] as CanvasNote
      const { width, height } = boxOfNote(note)
      const level = containerAt(middleOf(boxOfNote(note)))
      return {
        id,
        type: 'note',
        position: note.position,
        width,
        height,
        measured: { width, height },
        // On the ground of its level, under that level's edges.
        zIndex: level === undefined ? -1 : frameLayer(nesting.depthOf(level)),
        ariaLabel: `Note: ${excerptOf(note.text)}`,
        domAttributes: { 'aria-roledescription': 'note' },
        data: { text: note.text },
      }
    })
  }, [notes, file, nesting])
  return useUnchanged(nodes)
}

function useSelected<Item extends { id: string; selected?: boolean }>(
  items: Item[],
  keys: string[] | undefined,
): Item[] {
  return useMemo(() => {
    const selected = new Set(keys)
    return items.map((item) => (selected.has(item.id) ? { ...item, selected: true } : item))
  }, [items, keys])
}

function lifted<Item extends CanvasNode>(node: Item, corner: Point | undefined): Item {
  return corner ? { ...node, position: { x: corner.x, y: corner.y }, zIndex: (node.zIndex ?? 0) + LIFT } : node
}

function toggled(keys: string[], changes: SelectionChange[]): string[] {
  const selected = new Set(keys)
  for (const { id, selected: isSelected } of changes) {
    if (isSelected) selected.add(id)
    else selected.delete(id)
  }
  return [...selected]
}
