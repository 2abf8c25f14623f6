// What the gestures do. The mouse and the keyboard both come here, and so get the same answer.
import { useMemo } from 'react'
import { toast } from 'sonner'
import type { Problem } from '@/lib/checks'
import { FAILURE_PORT } from '@/lib/nodes/ports'
import { portsOf } from '@/lib/nodes/registry'
import { insertNode, moveInto } from '@/lib/workflow/container-edits'
import { edgeOf, insertOnEdge, refuseKindOnEdge } from '@/lib/workflow/edge-edits'
import {
  levelOfExit,
  refuseConnection,
  refuseInsertion,
  refuseMove,
  refuseNode,
  refuseNotes,
} from '@/lib/workflow/edit-rules'
import { addEdge, freeName, indexesOf, newNode, type Parts, removeParts, tidy } from '@/lib/workflow/edits'
import type { WorkflowEdge, WorkflowFile, WorkflowNode } from '@/lib/workflow/file'
import { keyOf, nodeKeys } from '@/lib/workflow/keys'
import { type Level, Nesting } from '@/lib/workflow/nesting'
import { boxOfNote, cardsOf, moveNotes, NOTE, noteKeys, withNotes } from '@/lib/workflow/notes'
import { boxesOf, clearOf, containerFinder, placeAround, placeUnder } from '@/lib/workflow/placement'
import type { Point } from '@/lib/workflow/shape'
import { useSession } from './context'
import { showOverlay } from './overlays'
import { NOTHING } from './session'
import { useView } from './use-view'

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
  /** Adds a node in the container of the selected one, which it follows if that has a free port, or on the selected edge. */
  append(kind: string): void
  /** Puts a new node of a kind, or the loose node at an index, on an edge. `at` is where it was dropped. */
  insert(what: string | number, edge: WorkflowEdge, at?: Point): void
  /** Adds a note around a point, ready to be written. */
  addNote(at: Point): void
  connect(edge: WorkflowEdge): void
  /** Moves nodes into a container or out of one, to the corners where they were dropped if they were. */
  moveTo(
    indexes: number[],
    level: Level,
    corners?: ReadonlyMap<number, Point>,
    notes?: ReadonlyMap<string, Point>,
  ): void
  remove(parts: Partial<Parts>): void
  tidyUp(): void
  /** Selects the node at an index, brings it into view and focuses it on the canvas. */
  visit(index: number): void
  /** Selects a node, or with null the workflow, and moves focus to a setting of it. */
  goTo(place: Pick<Problem, 'node' | 'setting'>): void
}

export function useCommands(): Commands {
  const session = useSession()
  const view = useView()

  return useMemo(() => {
    function reveal(id: string): void {
      view.reveal(boxesOf(session.file)[session.file.nodes.findIndex((node) => node.id === id)])
    }

    const insert: Commands['insert'] = (what, edge, at) => {
      const { file } = session
      const isNew = typeof what === 'string'
      if (isRefused(isNew ? refuseKindOnEdge(file, what, edge) : refuseInsertion(file, what, edge))) return
      const node = isNew ? newNode(file, what) : (file.nodes[what] as WorkflowNode)
      session.edit(() => insertOnEdge(file, node, edge, at), { select: { nodes: [keyOf(node.id)], edges: [] } })
      if (!at) reveal(node.id)
    }

    const add: Commands['add'] = (kind, place = {}) => {
      const { file } = session
      const { at, after, under } = place
      const level = levelOf(file, place)
      if (isRefused(refuseNode(file, kind, level))) return
      const node = newNode(file, kind)
      if (level !== undefined) node.parent = file.nodes[level]?.id
      const seen = view.seen()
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
      insert,
      append(kind) {
        const edge = selectedEdge(session.file, session.selection)
        if (edge) insert(kind, edge)
        else add(kind, kind === 'trigger' ? {} : placeAfter(session.file, session.selection))
      },
      addNote(at) {
        const { file } = session
        if (isRefused(refuseNotes(file, 1))) return
        const { notes = [] } = file
        const wanted = { ...NOTE, x: at.x - NOTE.width / 2, y: at.y - NOTE.height / 2 }
        const position = clearOf([...cardsOf(file), ...notes.map(boxOfNote)], wanted)
        const note = {
          id: freeName(
            'note',
            notes.map(({ id }) => id),
          ),
          text: '',
          position,
        }
        const added = withNotes(file, [...notes, note])
        const key = noteKeys(added).at(-1) as string
        session.edit(() => added, { select: { ...NOTHING, notes: [key] } })
        view.reveal(boxOfNote(note))
        showOverlay({ editedNote: key })
      },
      visit(index) {
        session.select({ nodes: nodeKeys(session.file.nodes).slice(index, index + 1) })
        view.reveal(boxesOf(session.file)[index])
        view.focusSelection()
      },
      moveTo(indexes, level, corners, notes = new Map()) {
        const { file } = session
        if (isRefused(refuseMove(file, indexes, level))) return
        session.edit(() => moveNotes(moveInto(file, indexes, level, corners), notes))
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
        view.fit()
      },
      goTo({ node, setting }) {
        session.select({ nodes: node === null ? [] : [keyOf(node)] })
        session.store.setState({ sought: { setting } })
        if (node !== null) reveal(node)
      },
    }
  }, [session, view])
}

/** The edge, if it is all that is selected. */
export function selectedEdge(file: WorkflowFile, { nodes, edges }: Parts): WorkflowEdge | undefined {
  return nodes.length === 0 && edges.length === 1 ? edgeOf(file, edges[0]) : undefined
}

/** Tells the author the reason, if there is one. */
export function isRefused(reason: string | undefined): boolean {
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
