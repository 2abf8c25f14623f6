import { Maximize2, Network, Pencil, Plus, StickyNote, Waypoints } from 'lucide-react'
import { useMemo } from 'react'
import { portsOf } from '@/lib/nodes/registry'
import type { WorkflowNode } from '@/lib/workflow/file'
import { boxOfNote, notesOf, SMALLEST_NOTE, updateNote } from '@/lib/workflow/notes'
import { GRID, type Point } from '@/lib/workflow/shape'
import { openWidePanel } from '../panel/use-panel-width'
import { useSession } from '../state/context'
import { showOverlay } from '../state/overlays'
import type { EditorSession } from '../state/session'
import { selectedEdge, useCommands } from '../state/use-commands'
import { useView } from '../state/use-view'
import { type Entry, onlyNode } from './command'
import { useLists } from './use-lists'

function onlyNote({ selection: { nodes, notes = [] } }: EditorSession): string | undefined {
  return nodes.length === 0 && notes.length === 1 ? notes[0] : undefined
}

export function useBuilding(): Entry[] {
  const session = useSession()
  const { addNote, tidyUp } = useCommands()
  const lists = useLists()
  const view = useView()

  return useMemo(() => {
    const edge = (): ReturnType<typeof selectedEdge> => selectedEdge(session.file, session.selection)
    const node = (): WorkflowNode | undefined => session.file.nodes[onlyNode(session) ?? -1]

    function resizeNote(arrow: string, label: string, by: Point): Entry {
      return {
        id: `resize-${arrow}`,
        label,
        icon: StickyNote,
        shortcuts: [`Alt+${arrow}`],
        isKeyOnly: true,
        isPossible: () => onlyNote(session) !== undefined,
        run() {
          const key = onlyNote(session) as string
          for (const { width, height } of notesOf(session.file, [key]).map(boxOfNote)) {
            const size = {
              width: Math.max(SMALLEST_NOTE.width, width + 3 * GRID * by.x),
              height: Math.max(SMALLEST_NOTE.height, height + 3 * GRID * by.y),
            }
            session.edit((file) => updateNote(file, key, { size }), { topic: `resize ${key}` })
          }
        },
      }
    }

    return [
      {
        id: 'open',
        label: 'Open the node',
        icon: Maximize2,
        shortcuts: ['Enter'],
        isPossible: () => node() !== undefined && !isAnotherFocused(session),
        run: openWidePanel,
      },
      {
        id: 'add',
        label: 'Add a node…',
        icon: Plus,
        shortcuts: ['A'],
        isPossible: () => !edge(),
        run: (at) => lists.toAdd(node() ? undefined : at),
      },
      {
        id: 'insert',
        label: 'Insert a node on the edge…',
        icon: Plus,
        shortcuts: ['A'],
        isPossible: () => edge() !== undefined,
        run: (at) => lists.toInsert(session.selection.edges[0] as string, at),
      },
      {
        id: 'connect',
        label: 'Connect to…',
        icon: Waypoints,
        shortcuts: ['C'],
        isPossible: () => portsOf(node() ?? { kind: '', config: {} }).length > 0,
        run: () => lists.toConnect(onlyNode(session) as number),
      },
      { id: 'note', label: 'Add a note', icon: StickyNote, shortcuts: ['N'], run: (at = view.spot()) => addNote(at) },
      {
        id: 'write',
        label: 'Edit the note',
        icon: Pencil,
        shortcuts: ['Enter'],
        isPossible: () => onlyNote(session) !== undefined && !isAnotherFocused(session),
        run: () => showOverlay({ editedNote: onlyNote(session) }),
      },
      resizeNote('ArrowRight', 'Make the note wider', { x: 1, y: 0 }),
      resizeNote('ArrowLeft', 'Make the note narrower', { x: -1, y: 0 }),
      resizeNote('ArrowDown', 'Make the note taller', { x: 0, y: 1 }),
      resizeNote('ArrowUp', 'Make the note shorter', { x: 0, y: -1 }),
      { id: 'tidy', label: 'Tidy up', icon: Network, shortcuts: ['Shift+T'], run: tidyUp },
    ]
  }, [session, addNote, tidyUp, lists, view])
}

/** Tab has gone on to something that is not selected, and Enter is meant for that. */
function isAnotherFocused({ selection: { nodes, notes = [] } }: EditorSession): boolean {
  const key = document.activeElement?.closest('.selectable')?.getAttribute('data-id')
  return typeof key === 'string' && ![...nodes, ...notes].includes(key)
}
