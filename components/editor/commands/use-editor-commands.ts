// The canvas's commands. The keys, the command palette, the context menu and the sheet of shortcuts all read this list.
import { useReactFlow } from '@xyflow/react'
import {
  ArrowDown,
  ArrowLeft,
  ArrowRight,
  ArrowUp,
  BoxSelect,
  ClipboardPaste,
  Command,
  Copy,
  CopyPlus,
  Keyboard,
  type LucideIcon,
  Map as MapIcon,
  Maximize2,
  Network,
  Pencil,
  Plus,
  Redo2,
  Save,
  Scan,
  Scissors,
  Search,
  Spline,
  SquareDashed,
  StickyNote,
  Trash2,
  Undo2,
  Waypoints,
  ZoomIn,
  ZoomOut,
} from 'lucide-react'
import { useMemo } from 'react'
import { toast } from 'sonner'
import { portsOf } from '@/lib/nodes/registry'
import { indexesOf } from '@/lib/workflow/edits'
import type { WorkflowNode } from '@/lib/workflow/file'
import { edgeKeys, nodeKeys } from '@/lib/workflow/keys'
import { boxOfNote, noteKeys, notesOf, SMALLEST_NOTE, updateNote } from '@/lib/workflow/notes'
import { GRID, type Point } from '@/lib/workflow/shape'
import { type Direction, walk } from '@/lib/workflow/walk'
import { toggleMinimap } from '../canvas/minimap'
import { openWidePanel } from '../panel/use-panel-width'
import { useSession } from '../state/context'
import { showOverlay } from '../state/overlays'
import { type EditorSession, NOTHING } from '../state/session'
import { useClipboard } from '../state/use-clipboard'
import { isRefused, selectedEdge, useCommands } from '../state/use-commands'
import { useView } from '../state/use-view'
import { describeShortcut } from './shortcut'
import { useLists } from './use-lists'

export interface EditorCommand {
  id: string
  label: string
  group: 'Build' | 'Edit' | 'Select' | 'View'
  icon: LucideIcon
  /** The first is the one that is shown. */
  shortcuts?: string[]
  /**
   * Where its keys are heard. By default that is outside of inputs and the panel. `editor` takes those in, and
   * `everywhere` dialogs and the code editor too. With `browser`, the keys come as the browser's clipboard events.
   */
  reach?: 'editor' | 'everywhere' | 'browser'
  /** It makes sense only as a key, so the palette leaves it out. */
  isKeyOnly?: boolean
  isPossible?(): boolean
  /** `at` is where the context menu was opened. */
  run(at?: Point): unknown
}

type Entry = Omit<EditorCommand, 'group'>

const inGroup = (group: EditorCommand['group'], entries: Entry[]): EditorCommand[] =>
  entries.map((entry) => ({ ...entry, group }))

/** The index of the node, if it is the only one selected. */
function onlyNode({ file, selection }: EditorSession): number | undefined {
  return selection.nodes.length === 1 ? indexesOf(file, selection.nodes)[0] : undefined
}

function onlyNote({ selection: { nodes, notes = [] } }: EditorSession): string | undefined {
  return nodes.length === 0 && notes.length === 1 ? notes[0] : undefined
}

export function useEditorCommands(): EditorCommand[] {
  const [build, edit, select, view] = [useBuilding(), useEditing(), useSelecting(), useViewing()]
  return useMemo(
    () => [
      ...inGroup('Build', build),
      ...inGroup('Edit', edit),
      ...inGroup('Select', select),
      ...inGroup('View', view),
    ],
    [build, edit, select, view],
  )
}

function useBuilding(): Entry[] {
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
        isPossible: () => node() !== undefined && !isAnotherFocused(),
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
        isPossible: () => onlyNote(session) !== undefined && !isAnotherFocused(),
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
function isAnotherFocused(): boolean {
  return document.activeElement?.matches('.selectable:not(.selected)') ?? false
}

function useEditing(): Entry[] {
  const session = useSession()
  const { remove } = useCommands()
  const { copyText, pasteText, duplicate } = useClipboard()

  return useMemo(() => {
    const canCopy = (): boolean => session.selection.nodes.length + (session.selection.notes?.length ?? 0) > 0

    /** A browser may keep its clipboard from a menu, but never from the keys. */
    async function withClipboard(shortcut: string, work: () => Promise<unknown>): Promise<void> {
      await work().catch(() =>
        isRefused(`The browser does not let a menu use the clipboard. Press ${describeShortcut(shortcut)}.`),
      )
    }

    const copy = async (): Promise<void> => navigator.clipboard.writeText(copyText() ?? '')
    async function cut(): Promise<void> {
      const { selection } = session
      await copy()
      remove(selection)
    }
    async function paste(at?: Point): Promise<void> {
      if (!pasteText(await navigator.clipboard.readText(), at)) toast.info('The clipboard holds no nodes or notes.')
    }

    return [
      { id: 'undo', label: 'Undo', icon: Undo2, shortcuts: ['Mod+Z'], reach: 'editor', run: () => session.undo() },
      {
        id: 'redo',
        label: 'Redo',
        icon: Redo2,
        shortcuts: ['Mod+Shift+Z', 'Mod+Y'],
        reach: 'editor',
        run: () => session.redo(),
      },
      {
        id: 'cut',
        label: 'Cut',
        icon: Scissors,
        shortcuts: ['Mod+X'],
        reach: 'browser',
        isPossible: canCopy,
        run: () => withClipboard('Mod+X', cut),
      },
      {
        id: 'copy',
        label: 'Copy',
        icon: Copy,
        shortcuts: ['Mod+C'],
        reach: 'browser',
        isPossible: canCopy,
        run: () => withClipboard('Mod+C', copy),
      },
      {
        id: 'paste',
        label: 'Paste',
        icon: ClipboardPaste,
        shortcuts: ['Mod+V'],
        reach: 'browser',
        run: (at) => withClipboard('Mod+V', () => paste(at)),
      },
      {
        id: 'duplicate',
        label: 'Duplicate',
        icon: CopyPlus,
        shortcuts: ['Mod+D'],
        isPossible: canCopy,
        run: duplicate,
      },
      {
        id: 'delete',
        label: 'Delete',
        icon: Trash2,
        shortcuts: ['Delete', 'Backspace'],
        isPossible: () => canCopy() || session.selection.edges.length > 0,
        run: () => remove(session.selection),
      },
      {
        id: 'save',
        label: 'Save now',
        icon: Save,
        shortcuts: ['Mod+S'],
        reach: 'everywhere',
        run: () => session.autosave.flush(),
      },
    ]
  }, [session, remove, copyText, pasteText, duplicate])
}

function useSelecting(): Entry[] {
  const session = useSession()
  const { visit } = useCommands()
  const view = useView()

  return useMemo(() => {
    function nextOf(direction: Direction): number | undefined {
      const { file, selection } = session
      const edge = selectedEdge(file, selection)
      if (edge) return file.nodes.findIndex(({ id }) => id === (direction === 'up' ? edge.from : edge.to))
      const [from] = indexesOf(file, selection.nodes)
      if (from !== undefined) return walk(file, from, direction)
      return Math.max(
        0,
        file.nodes.findIndex(({ kind }) => kind === 'trigger'),
      )
    }

    function step(direction: Direction, arrow: string, label: string, icon: LucideIcon): Entry {
      function run(): void {
        const next = nextOf(direction)
        if (next !== undefined) visit(next)
      }
      return { id: `walk-${direction}`, label, icon, shortcuts: [`Mod+${arrow}`], isKeyOnly: true, run }
    }

    /** The keys of the edges that leave the selected node, or the source of the selected edge. */
    function exits(): string[] {
      const { file, selection } = session
      const source = selectedEdge(file, selection)?.from ?? file.nodes[onlyNode(session) ?? -1]?.id
      const ids = new Set(file.nodes.map(({ id }) => id))
      const keys = edgeKeys(file.edges)
      return file.edges.flatMap(({ from, to }, index) =>
        from === source && ids.has(to) ? (keys[index] as string) : [],
      )
    }

    function selectNextEdge(): void {
      const keys = exits()
      session.select({ edges: [keys[(keys.indexOf(session.selection.edges[0] ?? '') + 1) % keys.length] as string] })
      view.focusSelection()
    }

    function selectAll(): void {
      session.select({ nodes: nodeKeys(session.file.nodes), notes: noteKeys(session.file) })
      view.focusSelection()
    }

    return [
      {
        id: 'find',
        label: 'Find a node…',
        icon: Search,
        shortcuts: ['Mod+F'],
        reach: 'editor',
        run: () => showOverlay({ dialog: 'find' }),
      },
      step('down', 'ArrowDown', 'Go to the next node', ArrowDown),
      step('up', 'ArrowUp', 'Go to the previous node', ArrowUp),
      step('left', 'ArrowLeft', 'Go to the path on the left', ArrowLeft),
      step('right', 'ArrowRight', 'Go to the path on the right', ArrowRight),
      {
        id: 'edge',
        label: "Select the node's next edge",
        icon: Spline,
        shortcuts: ['E'],
        isPossible: () => exits().length > 0,
        run: selectNextEdge,
      },
      { id: 'all', label: 'Select all', icon: BoxSelect, shortcuts: ['Mod+A'], run: selectAll },
      {
        id: 'none',
        label: 'Clear the selection',
        icon: SquareDashed,
        shortcuts: ['Escape'],
        reach: 'editor',
        isKeyOnly: true,
        run: () => session.select(NOTHING),
      },
    ]
  }, [session, visit, view])
}

function useViewing(): Entry[] {
  const session = useSession()
  const flow = useReactFlow()
  const view = useView()
  return useMemo(
    () => [
      {
        id: 'commands',
        label: 'Command palette',
        icon: Command,
        shortcuts: ['Mod+K'],
        reach: 'editor',
        isKeyOnly: true,
        run: () => showOverlay({ dialog: 'commands' }),
      },
      { id: 'zoom-in', label: 'Zoom in', icon: ZoomIn, shortcuts: ['+', '='], run: () => flow.zoomIn() },
      { id: 'zoom-out', label: 'Zoom out', icon: ZoomOut, shortcuts: ['-'], run: () => flow.zoomOut() },
      { id: 'zoom-reset', label: 'Zoom to 100%', icon: Search, shortcuts: ['0'], run: () => flow.zoomTo(1) },
      { id: 'fit', label: 'Fit to view', icon: Scan, shortcuts: ['1'], run: view.fit },
      {
        id: 'minimap',
        label: 'Show or hide the minimap',
        icon: MapIcon,
        shortcuts: ['M'],
        run: () => toggleMinimap(session.file),
      },
      {
        id: 'shortcuts',
        label: 'Keyboard shortcuts',
        icon: Keyboard,
        shortcuts: ['?'],
        run: () => showOverlay({ dialog: 'shortcuts' }),
      },
    ],
    [session, flow, view],
  )
}
