import { useReactFlow } from '@xyflow/react'
import { type DOMAttributes, type DragEvent, useEffect, useRef } from 'react'
import { edgeOf, refuseKindOnEdge } from '@/lib/workflow/edge-edits'
import { refuseNode } from '@/lib/workflow/edit-rules'
import type { Level } from '@/lib/workflow/nesting'
import { containerFinder } from '@/lib/workflow/placement'
import type { Point } from '@/lib/workflow/shape'
import { DRAGGED_KIND } from '../palette'
import { useSession } from '../state/context'
import { useCommands } from '../state/use-commands'
import { edgeUnder } from './edge-under'

type DropHandlers = Pick<DOMAttributes<HTMLElement>, 'onDragEnter' | 'onDragOver' | 'onDragLeave' | 'onDrop'>

/** Lets an element take the kinds that are dragged from the palette. */
export function usePaletteDrop(): DropHandlers {
  const session = useSession()
  const { add, insert } = useCommands()
  const { screenToFlowPosition } = useReactFlow()
  const dragged = useRef<{ kind: string; containerAt(point: Point): Level }>(undefined)

  // A browser hides what is dragged from the start until the drop, and a refusal has to show before that.
  useEffect(() => {
    function begin({ dataTransfer }: globalThis.DragEvent): void {
      const kind = dataTransfer?.getData(DRAGGED_KIND)
      dragged.current = kind ? { kind, containerAt: containerFinder(session.file) } : undefined
    }
    addEventListener('dragstart', begin)
    return () => removeEventListener('dragstart', begin)
  }, [session])

  const pointOf = ({ clientX, clientY }: DragEvent): Point => screenToFlowPosition({ x: clientX, y: clientY })

  function hover(event: DragEvent): void {
    if (!event.dataTransfer.types.includes(DRAGGED_KIND)) return
    event.preventDefault()
    if (!dragged.current) return
    const key = edgeUnder({ x: event.clientX, y: event.clientY })
    const edge = edgeOf(session.file, key)
    const level = dragged.current.containerAt(pointOf(event))
    if (edge) session.aimAtEdge(key, refuseKindOnEdge(session.file, dragged.current.kind, edge))
    else session.aimAt(level, refuseNode(session.file, dragged.current.kind, level))
  }

  return {
    onDragEnter: hover,
    onDragOver: hover,
    onDragLeave({ currentTarget, relatedTarget }) {
      if (!currentTarget.contains(relatedTarget as Node | null)) session.aimAt(undefined)
    },
    onDrop(event) {
      const kind = event.dataTransfer.getData(DRAGGED_KIND)
      // Text may be dropped into a note.
      if (!kind) return
      event.preventDefault()
      session.aimAt(undefined)
      const edge = edgeOf(session.file, edgeUnder({ x: event.clientX, y: event.clientY }))
      if (edge) insert(kind, edge, pointOf(event))
      else add(kind, { at: pointOf(event) })
    },
  }
}
