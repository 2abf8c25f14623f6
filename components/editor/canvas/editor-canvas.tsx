import { getViewportForBounds, type OnConnectEnd, useReactFlow, type Viewport } from '@xyflow/react'
import { Network, Redo2, Undo2, Workflow, Zap } from 'lucide-react'
import { type ReactNode, useCallback, useState } from 'react'
import { Canvas, CanvasButton, FIT } from '@/components/canvas/canvas'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Popover, PopoverAnchor, PopoverContent } from '@/components/ui/popover'
import type { WorkflowFile } from '@/lib/workflow/file'
import { boxesOf } from '@/lib/workflow/placement'
import { boundsOf, CARD, GRID, type Point, type Size } from '@/lib/workflow/shape'
import { useNextChoices } from '../next-choices'
import { ChoiceList } from '../picker'
import { useEditor, useSession } from '../state/context'
import { NOTHING } from '../state/session'
import { type Exit, useCommands } from '../state/use-commands'
import { ConnectionLine, exitOf, targetFinder } from './connecting'
import { edgeTypes, nodeTypes } from './parts'
import { useDraftFlow } from './use-draft-flow'
import { usePaletteDrop } from './use-palette-drop'

const SNAP_GRID: [number, number] = [GRID, GRID]
const SMALLEST_OPENING_ZOOM = 0.5
/** Up to here every node is in the page, where Tab reaches it. Past it, only those in view are. */
const MOST_NODES_ALL_DRAWN = 100

/** An edge that was let go over empty ground. */
interface LooseEnd {
  exit: Exit
  /** From the canvas's corner, in screen pixels. */
  anchor: Point
  at: Point
}

export function EditorCanvas(): ReactNode {
  const { add } = useCommands()
  const dropHandlers = usePaletteDrop()
  const isEmpty = useEditor(({ history }) => history.present.file.nodes.length === 0)
  const [frame, setFrame] = useState<HTMLElement | null>(null)

  return (
    <section
      ref={setFrame}
      aria-label="Canvas"
      {...dropHandlers}
      className="relative min-h-48 min-w-0 flex-1 bg-canvas"
    >
      {frame && <DraftGraph frame={frame} />}
      {isEmpty && (
        <EmptyState
          icon={Workflow}
          tone="info"
          title="Start with a Trigger"
          description="It holds the form that starts a request. Then drag in the steps that follow, and join them by their ports."
          className="pointer-events-none absolute inset-0 py-0"
          action={
            <Button className="pointer-events-auto" onClick={() => add('trigger')}>
              <Zap />
              Add a Trigger
            </Button>
          }
        />
      )}
    </section>
  )
}

function DraftGraph({ frame }: { frame: HTMLElement }): ReactNode {
  const session = useSession()
  const flow = useDraftFlow()
  const { connect } = useCommands()
  const { screenToFlowPosition } = useReactFlow()
  const [viewport] = useState(() => openingViewport(session.file, frame.getBoundingClientRect()))
  const [looseEnd, setLooseEnd] = useState<LooseEnd>()

  const endConnection = useCallback<OnConnectEnd>(
    (event, { fromHandle }) => {
      const { clientX, clientY } = 'changedTouches' in event ? (event.changedTouches[0] as Touch) : event
      const exit = fromHandle && exitOf(session.file, fromHandle)
      if (!exit || !frame.contains(document.elementFromPoint(clientX, clientY))) return
      const point = screenToFlowPosition({ x: clientX, y: clientY })
      const target = session.file.nodes[targetFinder(session.file, exit)(point)]
      // Letting go on the node that it came from calls the drag off.
      if (target) return target.id === exit.from ? undefined : connect({ ...exit, to: target.id })
      const { left, top } = frame.getBoundingClientRect()
      const anchor = { x: clientX - left, y: clientY - top }
      setLooseEnd({ exit, anchor, at: { x: point.x, y: point.y + CARD.height / 2 } })
    },
    [session, frame, connect, screenToFlowPosition],
  )
  const clearSelection = useCallback(() => session.select(NOTHING), [session])

  return (
    <div className="absolute inset-0">
      <Canvas
        {...flow}
        aria-label="Workflow graph"
        nodeTypes={nodeTypes}
        edgeTypes={edgeTypes}
        defaultViewport={viewport}
        connectionLineComponent={ConnectionLine}
        connectionRadius={0}
        connectOnClick={false}
        onConnectEnd={endConnection}
        onPaneClick={clearSelection}
        onlyRenderVisibleElements={flow.nodes.length > MOST_NODES_ALL_DRAWN}
        panOnScroll
        panActivationKeyCode={null}
        snapToGrid
        snapGrid={SNAP_GRID}
        tools={TOOLS}
      />
      {looseEnd && <NextNodeMenu {...looseEnd} onClose={() => setLooseEnd(undefined)} />}
    </div>
  )
}

/** All of the workflow, or its start if all of it would be too small to read. */
function openingViewport(file: WorkflowFile, { width, height }: Size): Viewport {
  const boxes = boxesOf(file)
  const start = boxes[file.nodes.findIndex(({ kind }) => kind === 'trigger')] ?? boxes[0]
  if (!start) return { x: 0, y: 0, zoom: 1 }
  const fitted = getViewportForBounds(boundsOf(boxes), width, height, 0, FIT.maxZoom, FIT.padding)
  if (fitted.zoom >= SMALLEST_OPENING_ZOOM) return fitted
  const zoom = 0.75
  return { x: width / 2 - (start.x + start.width / 2) * zoom, y: 32 - start.y * zoom, zoom }
}

function NextNodeMenu({ exit, anchor, at, onClose }: LooseEnd & { onClose(): void }): ReactNode {
  const nextChoices = useNextChoices()
  return (
    <Popover open onOpenChange={onClose}>
      <PopoverAnchor className="absolute" style={{ left: anchor.x, top: anchor.y }} />
      <PopoverContent aria-label="Next node" className="w-64 p-0">
        <ChoiceList
          label="Next node"
          placeholder="What comes next?"
          choices={() => nextChoices(exit, at)}
          onPick={(choice) => {
            onClose()
            choice.pick()
          }}
        />
      </PopoverContent>
    </Popover>
  )
}

function Tools(): ReactNode {
  const session = useSession()
  const { tidyUp } = useCommands()
  const canUndo = useEditor(({ history }) => history.past.length > 0)
  const canRedo = useEditor(({ history }) => history.future.length > 0)
  const modifier = /Mac|iP/.test(navigator.platform) ? '⌘' : 'Ctrl+'
  return (
    <>
      <CanvasButton icon={Network} label="Tidy up" onClick={tidyUp} />
      <span className="mx-0.5 my-1 border-l" />
      <CanvasButton
        icon={Undo2}
        label="Undo"
        shortcut={`${modifier}Z`}
        disabled={!canUndo}
        onClick={() => session.undo()}
      />
      <CanvasButton
        icon={Redo2}
        label="Redo"
        shortcut={`${modifier}Y`}
        disabled={!canRedo}
        onClick={() => session.redo()}
      />
    </>
  )
}

const TOOLS = <Tools />
