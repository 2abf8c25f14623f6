import { type NodeChangeset, type OnNodeDrag, useReactFlow } from '@xyflow/react'
import { useMemo, useState } from 'react'
import { refuseMove } from '@/lib/workflow/edit-rules'
import { indexesOf, moveNodes } from '@/lib/workflow/edits'
import { byIndex } from '@/lib/workflow/moves'
import { type Level, Nesting } from '@/lib/workflow/nesting'
import { containerFinder } from '@/lib/workflow/placement'
import type { Point } from '@/lib/workflow/shape'
import { useSession } from '../state/context'
import { useCommands } from '../state/use-commands'
import type { DraftNode } from './parts'

interface NodeDrag {
  /** Where the nodes in hand are, by index. A drag becomes an edit only when it ends. */
  corners: ReadonlyMap<number, Point>
  followMoves(changes: NodeChangeset<DraftNode>): void
  onNodeDrag: OnNodeDrag<DraftNode>
}

interface Drag {
  indexes: number[]
  /** The levels that the nodes come from. A drop on one of them is a plain move. */
  homes: Set<Level>
  containerAt(point: Point): Level
  /** The level under the pointer. */
  level: Level
}

const NO_MOVES: NodeDrag['corners'] = new Map()

export function useNodeDrag(): NodeDrag {
  const session = useSession()
  const { moveTo } = useCommands()
  const { screenToFlowPosition } = useReactFlow()
  const [corners, setCorners] = useState(NO_MOVES)

  const handlers = useMemo((): Omit<NodeDrag, 'corners'> => {
    let drag: Drag | undefined

    function begin(keys: Iterable<string>): Drag {
      const nesting = new Nesting(session.file.nodes)
      const indexes = nesting.outermost(indexesOf(session.file, keys))
      const homes = indexes.map((index) => nesting.parentOf(index))
      return { indexes, homes: new Set(homes), containerAt: containerFinder(session.file, indexes), level: homes[0] }
    }

    function end(positions: ReadonlyMap<string, Point>): void {
      const ended = drag
      drag = undefined
      setCorners(NO_MOVES)
      session.aimAt(undefined)
      if (ended && !ended.homes.has(ended.level)) {
        moveTo(indexesOf(session.file, positions.keys()), ended.level, byIndex(session.file, positions))
        return
      }
      // Each drag is a step of its own. Nudges with the arrow keys are undone together.
      session.edit((file) => moveNodes(file, positions), {
        topic: ended ? undefined : `nudge ${[...positions.keys()]}`,
      })
    }

    return {
      followMoves(changes) {
        const moves = changes.getByType('position')
        if (moves.length === 0) return
        const positions = new Map(moves.flatMap(({ id, position }) => (position ? [[id, position] as const] : [])))
        if (!moves.some(({ dragging }) => dragging)) return end(positions)
        drag ??= begin(positions.keys())
        setCorners(byIndex(session.file, positions))
      },
      onNodeDrag(event) {
        if (!drag) return
        const { clientX, clientY } = 'changedTouches' in event ? (event.changedTouches[0] as Touch) : event
        const level = drag.containerAt(screenToFlowPosition({ x: clientX, y: clientY }))
        drag.level = level
        session.aimAt(level, drag.homes.has(level) ? undefined : refuseMove(session.file, drag.indexes, level))
      },
    }
  }, [session, moveTo, screenToFlowPosition])

  return { corners, ...handlers }
}
