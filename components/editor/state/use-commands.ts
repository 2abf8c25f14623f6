// What the gestures do. The mouse and the keyboard both come here, and so get the same answer.
import { useReactFlow, useReactFlowStoreApi } from '@xyflow/react'
import { useMemo } from 'react'
import { toast } from 'sonner'
import { FIT } from '@/components/canvas/canvas'
import type { Problem } from '@/lib/checks'
import { FAILURE_PORT } from '@/lib/nodes/ports'
import { portsOf } from '@/lib/nodes/registry'
import { refuseConnection, refuseNode } from '@/lib/workflow/edit-rules'
import { addEdge, addNode, newNode, type Parts, removeParts, tidy } from '@/lib/workflow/edits'
import type { WorkflowEdge } from '@/lib/workflow/file'
import { keyOf, nodeKeys } from '@/lib/workflow/keys'
import { boxesOf, placeAround, placeUnder } from '@/lib/workflow/placement'
import { contains, type Point } from '@/lib/workflow/shape'
import { useSession } from './context'
import { type EditorSession, NOTHING } from './session'

export type Exit = Pick<WorkflowEdge, 'from' | 'port'>

interface Commands {
  /** With no place, it goes under the port that it follows, or else in the middle of the view. */
  add(kind: string, place?: { at?: Point; after?: Exit }): void
  /** Adds a node that follows the selected one, if that has a free port. */
  append(kind: string): void
  connect(edge: WorkflowEdge): void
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
      void flow.setCenter(box.x + box.width / 2, box.y + box.height / 2, { zoom: Math.max(seen.zoom, READABLE_ZOOM) })
    }

    const add: Commands['add'] = (kind, { at, after } = {}) => {
      const { file } = session
      if (isRefused(refuseNode(file, kind))) return
      const node = newNode(file, kind)
      const seen = view()
      const middle = at ?? { x: seen.x + seen.width / 2, y: seen.y + seen.height / (file.nodes.length > 0 ? 2 : 6) }
      const position = after && !at ? placeUnder(file, node, after.from) : placeAround(file, node, middle)
      const added = addNode(file, { ...node, position })
      const edge = after && { ...after, to: node.id }
      if (edge && isRefused(refuseConnection(added, edge))) return
      session.edit(() => (edge ? addEdge(added, edge) : added), { select: { nodes: [keyOf(node.id)], edges: [] } })
      if (!at) reveal(node.id)
    }

    return {
      add,
      append: (kind) => add(kind, { after: kind === 'trigger' ? undefined : freeExitOfSelection(session) }),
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

function freeExitOfSelection({ file, selection }: EditorSession): Exit | undefined {
  const node = selection.nodes.length === 1 && file.nodes[nodeKeys(file.nodes).indexOf(selection.nodes[0] as string)]
  if (!node) return undefined
  const taken = file.edges.filter(({ from }) => from === node.id).map(({ port }) => port)
  const port = portsOf(node).find((name) => name !== FAILURE_PORT && (node.kind === 'branch' || !taken.includes(name)))
  return port === undefined ? undefined : { from: node.id, port }
}
