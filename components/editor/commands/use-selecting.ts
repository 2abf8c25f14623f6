import {
  ArrowDown,
  ArrowLeft,
  ArrowRight,
  ArrowUp,
  BoxSelect,
  type LucideIcon,
  Search,
  Spline,
  SquareDashed,
} from 'lucide-react'
import { useMemo } from 'react'
import { indexesOf } from '@/lib/workflow/edits'
import { edgeKeys, nodeKeys } from '@/lib/workflow/keys'
import { noteKeys } from '@/lib/workflow/notes'
import { type Direction, walk } from '@/lib/workflow/walk'
import { useSession } from '../state/context'
import { showOverlay } from '../state/overlays'
import { NOTHING } from '../state/session'
import { selectedEdge, useCommands } from '../state/use-commands'
import { useView } from '../state/use-view'
import { type Entry, onlyNode } from './command'

export function useSelecting(): Entry[] {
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
