// What the gestures do. The mouse and the keyboard both come here, and so get the same answer.
import { useReactFlow, useReactFlowStoreApi } from '@xyflow/react'
import { useMemo } from 'react'
import { toast } from 'sonner'
import { FIT } from '@/components/canvas/canvas'
import type { Problem } from '@/lib/checks'
import { FAILURE_PORT } from '@/lib/nodes/ports'
import { portsOf } from '@/lib/nodes/registry'
import { insertNode, moveInto } from '@/lib/workflow/container-edits'
import { levelOfExit, refuseConnection, refuseMove, refuseNode } from '@/lib/workflow/edit-rules'
import { addEdge, indexesOf, newNode, type Parts, removeParts, tidy } from '@/lib/workflow/edits'
import type { WorkflowEdge, WorkflowFile, WorkflowNode } from '@/lib/workflow/file'
import { keyOf } from '@/lib/workflow/keys'
import { type Level, Nesting } from '@/lib/workflow/nesting'
import { boxesOf, containerFinder, placeAround, placeUnder } from '@/lib/workflow/placement'
import { CARD, contains, type Point } from '@/lib/workflow/shape'
import { useSession } from './context'
import { NOTHING } from './session'

export type Exit = Pick<WorkflowEdge, 'from' | 'port'>

/** With none of these, a new node goes in the middle of the view. */
interface Place {
  at?: Point
  /** The port that it is connected to, and under which it goes unless `at` is given. */
  after?: Exit
  /** The index of a node that it goes under, unconnected. */
  under?: number
}

interface Commands {
  /** It joins the container of the port that it follows, or else the one at its place. */
  add(kind: string, place?: Place): void
  /** Adds a node in the container of the selected one, which it follows if that has a free port. */
  append(kind: string): void
  connect(edge: WorkflowEdge): void
  /** Moves nodes into a container or out of one, to the corners where they were dropped if they were. */
  moveTo(indexes: number[], level: Level, corners?: ReadonlyMap<number, Point>): void
  remove(parts: Partial<Parts>): void
  tidyUp(): void
  /** Selects a node, or with null the workflow, and moves focus to a setting of it. */
  goTo(place: Pick<Problem, 'node' | 'setting'>): void
}

const READABLE_ZOOM = 0.6

export function useCommands(): Commands {
  const session = useSession()
  const flow = useReactFlow()
  const { viewportStore } = useReactFlowStoreApi()

  return useMemo(() => {
    function view(): Point & { width: number; height: number; zoom: number } {
      const { width, height, transform } = viewportStore.getState()
      const [left, top, zoom] = transform
      return { x: -left / zoom, y: -top / zoom, width: width / zoom, height: height / zoom, zoom }
    }

    function reveal(id: string): void {
      const box = boxesOf(session.file)[session.file.nodes.findIndex((node) => node.id === id)]
      const seen = view()
      if (!box) return
      const isInView = contains(seen, box) && contains(seen, { x: box.x + box.width, y: box.y + box.height })
      if (isInView && seen.zoom >= READABLE_ZOOM) return
      // Of a frame too high for the view, the header is what has to show.
      const height = box.height < seen.height ? box.height : CARD.height
      void flow.setCenter(box.x + box.width / 2, box.y + height / 2, { zoom: Math.max(seen.zoom, READABLE_ZOOM) })
    }

    const add: Commands['add'] = (kind, place = {}) => {
      const { file } = session
      const { at, after, under } = place
      const level = levelOf(file, place)
      if (isRefused(refuseNode(file, kind, level))) return
      const node = newNode(file, kind)
      if (level !== undefined) node.parent = file.nodes[level]?.id
      const seen = view()
      const middle = at ?? { x: seen.x + seen.width / 2, y: seen.y + seen.height / (file.nodes.length > 0 ? 2 : 6) }
      const above = under === undefined ? after?.from : file.nodes[under]?.id
      const position = above !== undefined && !at ? placeUnder(file, node, above) : placeAround(file, node, middle)
      const added = insertNode(file, { ...node, position })
      // The first node in a container comes with its edge.
      const edge = after && added.edges.length === file.edges.length ? { ...after, to: node.id } : undefined
      if (edge && isRefused(refuseConnection(added, edge))) return
      session.edit(() => (edge ? addEdge(added, edge) : added), { select: { nodes: [keyOf(node.id)], edges: [] } })
      if (!at) reveal(node.id)
    }

    return {
      add,
      append: (kind) => add(kind, kind === 'trigger' ? {} : placeAfter(session.file, session.selection)),
      moveTo(indexes, level, corners) {
        const { file } = session
        if (isRefused(refuseMove(file, indexes, level))) return
        session.edit(() => moveInto(file, indexes, level, corners))
        const kept = new Set(session.file.edges)
        tellOfCutEdges(file.edges.filter((edge) => !kept.has(edge)).length)
        if (!corners) reveal((file.nodes[indexes[0] as number] as WorkflowNode).id)
      },
      connect(edge) {
        if (!isRefused(refuseConnection(session.file, edge))) session.edit((file) => addEdge(file, edge))
      },
      remove(parts) {
        session.edit((file) => removeParts(file, parts))
        if (parts === session.selection || parts.nodes) session.select(NOTHING)
      },
      tidyUp() {
        session.edit(tidy)
        void flow.fitView(FIT)
      },
      goTo({ node, setting }) {
        session.select({ nodes: node === null ? [] : [keyOf(node)] })
        session.store.setState({ sought: { setting } })
        if (node !== null) reveal(node)
      },
    }
  }, [session, flow, viewportStore])
}

function isRefused(reason: string | undefined): boolean {
  if (reason) toast.error(reason, { id: 'refusal' })
  return reason !== undefined
}

function tellOfCutEdges(count: number): void {
  if (count === 0) return
  toast.info(count === 1 ? '1 edge was removed' : `${count} edges were removed`, {
    id: 'cut-edges',
    description: 'Edges cannot cross the frame of a container. Undo takes the move back.',
  })
}

function levelOf(file: WorkflowFile, { at, after, under }: Place): Level {
  if (after) return levelOfExit(file, after)
  if (under !== undefined) return new Nesting(file.nodes).parentOf(under)
  return at && containerFinder(file)(at)
}

function placeAfter(file: WorkflowFile, selection: Parts): Place {
  const [index, ...others] = indexesOf(file, selection.nodes)
  if (index === undefined || others.length > 0) return {}
  const node = file.nodes[index] as WorkflowNode
  const taken = file.edges.filter(({ from }) => from === node.id).map(({ port }) => port)
  const port = portsOf(node).find((name) => name !== FAILURE_PORT && (node.kind === 'branch' || !taken.includes(name)))
  if (port !== undefined) return { after: { from: node.id, port } }
  return node.parent === undefined ? {} : { under: index }
}
