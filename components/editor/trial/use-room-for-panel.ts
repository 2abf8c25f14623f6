import { useReactFlow, useReactFlowStoreApi, type Viewport } from '@xyflow/react'
import { useLayoutEffect } from 'react'
import { type Box, boundsOf, contains } from '@/lib/workflow/shape'
import { useSession } from '../state/context'
import { everythingIn, useView } from '../state/use-view'

function holds(view: Box, box: Box): boolean {
  return contains(view, box) && contains(view, { x: box.x + box.width, y: box.y + box.height })
}

function isSame(left: Viewport, right: Viewport): boolean {
  return left.x === right.x && left.y === right.y && left.zoom === right.zoom
}

/**
 * For a panel that takes its height from the canvas. A graph that was all in view stays so, and goes back when the
 * panel closes unless the author has moved it since. Somebody who looks at one part of a graph is left there.
 */
export function useRoomForPanel(): void {
  const session = useSession()
  const view = useView()
  const flow = useReactFlow()
  const { viewportStore } = useReactFlowStoreApi()

  useLayoutEffect(() => {
    const boxes = everythingIn(session.file)
    // The canvas has not been measured again yet, so this is the view from before the panel.
    if (boxes.length === 0 || !holds(view.seen(), boundsOf(boxes))) return
    const before = flow.getViewport()
    const fullHeight = viewportStore.getState().height
    let fitted: Viewport | undefined

    const stopWaiting = viewportStore.subscribe(({ height }) => {
      if (height === fullHeight) return
      stopWaiting()
      if (!holds(view.seen(), boundsOf(boxes))) fitted = view.fit()
    })
    return () => {
      stopWaiting()
      if (fitted && isSame(fitted, flow.getViewport())) void flow.setViewport(before)
    }
  }, [session, view, flow, viewportStore])
}
