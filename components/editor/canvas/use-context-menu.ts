import { useReactFlow } from '@xyflow/react'
import type { MouseEvent } from 'react'
import { isNoteKey } from '@/lib/workflow/notes'
import { useSession } from '../state/context'
import { showOverlay } from '../state/overlays'
import { NOTHING } from '../state/session'

/** Selects what was pointed at, unless it is part of the selection, and opens the menu for it. */
export function useContextMenu(): (event: MouseEvent<HTMLElement>) => void {
  const session = useSession()
  const { screenToFlowPosition } = useReactFlow()

  return (event) => {
    const target = event.target as Element
    const isOnCanvas = target === event.currentTarget || target.closest('.react-flow__renderer')
    if (!isOnCanvas || target.closest('textarea')) return
    event.preventDefault()

    const item = target.closest('.react-flow__node, .react-flow__edge')
    const key = item?.getAttribute('data-id')
    if (item && key && !item.matches('.selected')) {
      const sort = item.matches('.react-flow__edge') ? 'edges' : isNoteKey(key) ? 'notes' : 'nodes'
      session.select({ [sort]: [key] })
    } else if (target.matches('.react-flow__pane')) {
      session.select(NOTHING)
    }
    showOverlay({ menuAt: screenToFlowPosition({ x: event.clientX, y: event.clientY }) })
  }
}
