// The part of the canvas that is in view, in the workflow's coordinates.
import { getViewportForBounds, useReactFlow, useReactFlowStoreApi, type Viewport } from '@xyflow/react'
import { useMemo } from 'react'
import { FIT } from '@/components/canvas/canvas'
import type { WorkflowFile } from '@/lib/workflow/file'
import { boxOfNote } from '@/lib/workflow/notes'
import { boxesOf } from '@/lib/workflow/placement'
import { type Box, boundsOf, CARD, contains, middleOf, type Point } from '@/lib/workflow/shape'
import { useSession } from './context'

interface View {
  seen(): Box & { zoom: number }
  /** Pans and zooms only if the box cannot be read where it is. */
  reveal(box: Box | undefined): void
  /** Gives the view that it sets, unless there is nothing to show. */
  fit(): Viewport | undefined
  /** Under the pointer if that is over the canvas, or else in the middle of the view. */
  spot(): Point
  /** Focuses what is selected, where the arrow keys reach it, or else the canvas. */
  focusSelection(): void
}

export const SMALLEST_ZOOM = 0.01
const READABLE_ZOOM = 0.6
/** How long a node that has just come into view may take to be drawn. */
const FRAMES_TO_APPEAR = 10

/** In screen pixels. The canvas keeps it up to date. */
export const pointer: { at?: Point } = {}

export function everythingIn(file: WorkflowFile): Box[] {
  return [...boxesOf(file), ...(file.notes ?? []).map(boxOfNote)]
}

export function useView(): View {
  const session = useSession()
  const flow = useReactFlow()
  const { viewportStore, optionsStore } = useReactFlowStoreApi()

  return useMemo(() => {
    const seen: View['seen'] = () => {
      const { width, height, transform } = viewportStore.getState()
      const [left, top, zoom] = transform
      return { x: -left / zoom, y: -top / zoom, width: width / zoom, height: height / zoom, zoom }
    }

    function focusSoon(framesLeft: number): void {
      const canvas = optionsStore.getState().domNode?.closest('section')
      // The author, or a command that ran meanwhile, has taken the focus elsewhere.
      if (!canvas || document.activeElement !== canvas) return
      const { nodes, edges, notes = [] } = session.selection
      const [key] = [...nodes, ...notes, ...edges]
      if (key === undefined) return
      const element =
        canvas.querySelector<HTMLElement>(`.selected[data-id="${key}"]`) ??
        (nodes.length > 1 ? canvas.querySelector<HTMLElement>('.react-flow__node.selected') : null)
      if (element) element.focus({ preventScroll: true })
      else if (framesLeft > 0) requestAnimationFrame(() => focusSoon(framesLeft - 1))
    }

    return {
      seen,
      reveal(box) {
        if (!box) return
        const view = seen()
        const isInView = contains(view, box) && contains(view, { x: box.x + box.width, y: box.y + box.height })
        if (isInView && view.zoom >= READABLE_ZOOM) return
        const zoom = Math.max(view.zoom, READABLE_ZOOM)
        // Of a frame too high for the view, the header is what has to show.
        const height = box.height * zoom < view.height * view.zoom ? box.height : CARD.height
        void flow.setCenter(box.x + box.width / 2, box.y + height / 2, { zoom })
      },
      fit() {
        const boxes = everythingIn(session.file)
        if (boxes.length === 0) return undefined
        const { width, height } = viewportStore.getState()
        const fitted = getViewportForBounds(boundsOf(boxes), width, height, SMALLEST_ZOOM, FIT.maxZoom, FIT.padding)
        void flow.setViewport(fitted)
        return fitted
      },
      spot: () => (pointer.at ? flow.screenToFlowPosition(pointer.at) : middleOf(seen())),
      focusSelection() {
        optionsStore.getState().domNode?.closest('section')?.focus({ preventScroll: true })
        requestAnimationFrame(() => focusSoon(FRAMES_TO_APPEAR))
      },
    }
  }, [session, flow, viewportStore, optionsStore])
}
