import { type NodeChangeset, type OnNodeDrag, useReactFlow } from '@xyflow/react'
import { useMemo, useState } from 'react'
import { align, type Guide } from '@/lib/workflow/alignment'
import { edgeOf, isLoose } from '@/lib/workflow/edge-edits'
import { refuseInsertion, refuseMove } from '@/lib/workflow/edit-rules'
import { moveNodes } from '@/lib/workflow/edits'
import type { WorkflowEdge, WorkflowFile } from '@/lib/workflow/file'
import { nodeKeys } from '@/lib/workflow/keys'
import { type Level, Nesting } from '@/lib/workflow/nesting'
import { boxOfNote, noteKeys, withNotesCarried } from '@/lib/workflow/notes'
import { boxesOf, containerFinder } from '@/lib/workflow/placement'
import { type Box, boundsOf, GRID, middleOf, overlaps, type Point } from '@/lib/workflow/shape'
import { useSession } from '../state/context'
import { useCommands } from '../state/use-commands'
import { edgeUnder } from './edge-under'
import type { CanvasNode } from './parts'

/** Where the things in hand are. A drag becomes an edit only when it ends. */
interface InHand {
  /** Of nodes and notes, by key. */
  positions: ReadonlyMap<string, Point>
  /** Of the nodes, by index. */
  corners: ReadonlyMap<number, Point>
  guides: Guide[]
}

interface NodeDrag {
  inHand: InHand | undefined
  followMoves(changes: NodeChangeset<CanvasNode>): void
  onNodeDrag: OnNodeDrag<CanvasNode>
}

interface Drag {
  held: { key: string; box: Box; index?: number }[]
  /** The outermost nodes in hand. */
  indexes: number[]
  /** The levels that the nodes come from. A drop on one of them is a plain move. */
  homes: Set<Level>
  /** What stays where it is, and can be lined up with. */
  others: Box[]
  containerAt(point: Point): Level
  /** The ids of the node and its content, if it is a single loose one, which can go on an edge. */
  loose?: Set<string | undefined>
  /** The level and the edge under the pointer. */
  level: Level
  edge?: WorkflowEdge
  /** Around all that is in hand, where it is now. */
  bounds?: Box
}

/** Things further away than this draw no guide. */
const GUIDE_RANGE = 640

function beginDrag(file: WorkflowFile, keys: ReadonlyMap<string, unknown>): Drag {
  const nesting = new Nesting(file.nodes)
  const boxes = boxesOf(file)
  const noteBoxes = (file.notes ?? []).map(boxOfNote)
  const nodes = nodeKeys(file.nodes).map((key, index) => ({ key, index, box: boxes[index] as Box }))
  const notes = noteKeys(file).map((key, index) => ({ key, box: noteBoxes[index] as Box }))
  const indexes = nesting.outermost(nodes.filter(({ key }) => keys.has(key)).map(({ index }) => index))
  const homes = indexes.map((index) => nesting.parentOf(index))
  const carried = nesting.withContent(indexes)
  const changing = new Set([...carried, ...homes.flatMap((home) => nesting.outwardFrom(home))])
  const isSingleLoose = keys.size === 1 && indexes.length === 1 && isLoose(file, indexes[0] as number)
  return {
    held: [...nodes, ...notes].filter(({ key }) => keys.has(key)),
    indexes,
    homes: new Set(homes),
    others: [...nodes.filter(({ index }) => !changing.has(index)), ...notes.filter(({ key }) => !keys.has(key))].map(
      ({ box }) => box,
    ),
    containerAt: containerFinder(file, indexes),
    loose: isSingleLoose ? new Set(carried.map((index) => file.nodes[index]?.id)) : undefined,
    level: homes[0],
  }
}

/** The reported positions, drawn into line with a neighbour if one is near. */
function linedUp(file: WorkflowFile, drag: Drag, reported: ReadonlyMap<string, Point>): InHand {
  const held = drag.held.map((item) => ({ ...item, box: { ...item.box, ...reported.get(item.key) } }))
  const bounds = boundsOf(held.map(({ box }) => box))
  const { shift, guides } = align(
    bounds,
    drag.others.filter((box) => overlaps(box, bounds, GUIDE_RANGE)),
    GRID,
  )
  const cornerOf = ({ x, y }: Point): Point => ({ x: x + shift.x, y: y + shift.y })
  drag.bounds = { ...bounds, ...cornerOf(bounds) }
  return {
    positions: withNotesCarried(file, new Map(held.map(({ key, box }) => [key, cornerOf(box)]))),
    corners: new Map(held.flatMap(({ index, box }) => (index === undefined ? [] : [[index, cornerOf(box)] as const]))),
    guides,
  }
}

export function useNodeDrag(): NodeDrag {
  const session = useSession()
  const { moveTo, insert } = useCommands()
  const { screenToFlowPosition, flowToScreenPosition } = useReactFlow()
  const [inHand, setInHand] = useState<InHand>()

  const handlers = useMemo((): Omit<NodeDrag, 'inHand'> => {
    let drag: Drag | undefined

    function drop(ended: Drag, { positions, corners }: InHand): void {
      const { edge, indexes, homes, level, bounds } = ended
      drag = undefined
      setInHand(undefined)
      session.aimAt(undefined)
      if (edge) insert(indexes[0] as number, edge, middleOf(bounds as Box))
      else if (indexes.length > 0 && !homes.has(level)) moveTo([...corners.keys()], level, corners, positions)
      else session.edit((file) => moveNodes(file, positions))
    }

    return {
      followMoves(changes) {
        const moves = changes.getByType('position')
        if (moves.length === 0) return
        const reported = new Map(moves.flatMap(({ id, position }) => (position ? [[id, position] as const] : [])))
        if (moves.some(({ dragging }) => dragging)) {
          drag ??= beginDrag(session.file, reported)
          setInHand(linedUp(session.file, drag, reported))
        } else if (drag) {
          drop(drag, linedUp(session.file, drag, reported))
        } else {
          // Each drag is a step of its own. Nudges with the arrow keys are undone together.
          session.edit((file) => moveNodes(file, withNotesCarried(file, reported)), {
            topic: `nudge ${[...reported.keys()]}`,
          })
        }
      },
      onNodeDrag(event) {
        if (!drag || drag.indexes.length === 0) return
        const { file } = session
        const { clientX: x, clientY: y } = 'changedTouches' in event ? (event.changedTouches[0] as Touch) : event
        const key = drag.loose && edgeUnder({ x, y }, flowToScreenPosition(middleOf(drag.bounds as Box)))
        const edge = edgeOf(file, key)
        drag.edge = edge && !drag.loose?.has(edge.from) ? edge : undefined
        if (drag.edge) return session.aimAtEdge(key, refuseInsertion(file, drag.indexes[0] as number, drag.edge))
        drag.level = drag.containerAt(screenToFlowPosition({ x, y }))
        session.aimAt(drag.level, drag.homes.has(drag.level) ? undefined : refuseMove(file, drag.indexes, drag.level))
      },
    }
  }, [session, moveTo, insert, screenToFlowPosition, flowToScreenPosition])

  return { inHand, ...handlers }
}
