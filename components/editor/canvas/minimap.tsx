// A few paths that change only with the outline. Panning moves one element, and renders nothing.
import { Panel, useReactFlow, useReactFlowStoreApi } from '@xyflow/react'
import { type PointerEvent, type ReactNode, useEffect, useMemo, useRef } from 'react'
import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import type { WorkflowFile } from '@/lib/workflow/file'
import { nodeKeys } from '@/lib/workflow/keys'
import { isContainer } from '@/lib/workflow/nesting'
import { boxOfNote } from '@/lib/workflow/notes'
import { boxesOf } from '@/lib/workflow/placement'
import { type Box, boundsOf, CARD, middleOf } from '@/lib/workflow/shape'
import { useEditor } from '../state/context'
import { useView } from '../state/use-view'
import { useNotes, useOutlinedFile } from './use-outlined-file'

const MAP = { width: 160, height: 120, padding: 8 }
/** Until the author has chosen, smaller workflows go without. */
const FEWEST_NODES = 16
/** In the map's pixels, so that nothing vanishes from the map of a large workflow. */
const SMALLEST = { mark: 1, window: 6 }

const useChoice = create(persist<{ isShown?: boolean }>(() => ({}), { name: 'throughline:minimap' }))

export function toggleMinimap({ nodes }: WorkflowFile): void {
  useChoice.setState(({ isShown = nodes.length >= FEWEST_NODES }) => ({ isShown: !isShown }))
}

export function useIsMinimapShown(): boolean {
  const isLarge = useEditor(({ history }) => history.present.file.nodes.length >= FEWEST_NODES)
  return useChoice(({ isShown }) => isShown) ?? isLarge
}

export function Minimap(): ReactNode {
  const file = useOutlinedFile()
  const notes = useNotes()
  const selected = useEditor(({ selection }) => selection.nodes)
  const view = useView()
  const flow = useReactFlow()
  const { viewportStore } = useReactFlowStoreApi()
  const frame = useRef<HTMLDivElement>(null)

  const { toMap, scale, origin, cards, frames, sheets } = useMemo(() => {
    const boxes = boxesOf(file)
    const noteBoxes = (notes ?? []).map(boxOfNote)
    const all = [...boxes, ...noteBoxes]
    const bounds = boundsOf(all.length > 0 ? all : [{ x: 0, y: 0, ...CARD }])
    const scale = Math.min(
      0.1,
      (MAP.width - 2 * MAP.padding) / bounds.width,
      (MAP.height - 2 * MAP.padding) / bounds.height,
    )
    const origin = { x: middleOf(bounds).x - MAP.width / 2 / scale, y: middleOf(bounds).y - MAP.height / 2 / scale }
    const toMap = (box: Box, smallest = SMALLEST.mark): Box => {
      const [width, height] = [Math.max(smallest, box.width * scale), Math.max(smallest, box.height * scale)]
      const { x, y } = middleOf(box)
      return { x: (x - origin.x) * scale - width / 2, y: (y - origin.y) * scale - height / 2, width, height }
    }
    const ofFrames = (wanted: boolean): string =>
      pathOf(file.nodes.flatMap((node, index) => (isContainer(node) === wanted ? toMap(boxes[index] as Box) : [])))
    return {
      toMap,
      scale,
      origin,
      cards: ofFrames(false),
      frames: ofFrames(true),
      sheets: pathOf(noteBoxes.map((box) => toMap(box))),
    }
  }, [file, notes])

  const marked = useMemo(() => {
    const keys = new Set(selected)
    return pathOf(
      nodeKeys(file.nodes).flatMap((key, index) => (keys.has(key) ? toMap(boxesOf(file)[index] as Box, 3) : [])),
    )
  }, [file, selected, toMap])

  useEffect(() => {
    function follow(): void {
      const { x, y, width, height } = toMap(view.seen(), SMALLEST.window)
      const style = {
        transform: `translate(${x}px,${y}px)`,
        width: `${width.toFixed(1)}px`,
        height: `${height.toFixed(1)}px`,
      }
      if (frame.current) Object.assign(frame.current.style, style)
    }
    follow()
    return viewportStore.subscribe(follow)
  }, [toMap, view, viewportStore])

  function panTo({ currentTarget, clientX, clientY, buttons, pointerId, type }: PointerEvent<HTMLElement>): void {
    if (type === 'pointerdown' && buttons === 1) currentTarget.setPointerCapture(pointerId)
    if (!currentTarget.hasPointerCapture(pointerId)) return
    const { left, top } = currentTarget.getBoundingClientRect()
    void flow.setCenter(origin.x + (clientX - left) / scale, origin.y + (clientY - top) / scale, {
      zoom: view.seen().zoom,
    })
  }

  return (
    <Panel
      position="bottom-right"
      className="m-3 mb-6 overflow-hidden rounded-lg border bg-surface shadow-xs @max-xl:mb-14"
    >
      <div
        role="img"
        aria-label="Minimap"
        onPointerDown={panTo}
        onPointerMove={panTo}
        style={{ width: MAP.width, height: MAP.height }}
        className="relative cursor-pointer touch-none contain-strict will-change-transform"
      >
        <svg aria-hidden width={MAP.width} height={MAP.height}>
          <path d={sheets} className="fill-note-border" />
          <path d={frames} className="fill-edge/20" />
          <path d={cards} className="fill-edge/70" />
          <path d={marked} className="fill-ring" />
        </svg>
        <div
          ref={frame}
          className="absolute top-0 left-0 rounded-xs border border-ring bg-ring/10 will-change-transform"
        />
      </div>
    </Panel>
  )
}

function pathOf(boxes: Box[]): string {
  const short = (length: number): string => length.toFixed(1)
  return boxes
    .map(({ x, y, width, height }) => `M${short(x)},${short(y)}h${short(width)}v${short(height)}h-${short(width)}z`)
    .join('')
}
