import { StickyNote } from 'lucide-react'
import type { ReactNode } from 'react'
import { useStore } from 'zustand'
import { KindIcon } from '@/components/canvas/kind-look'
import { kinds } from '@/lib/nodes/registry'
import { refuseNode } from '@/lib/workflow/edit-rules'
import { nameOf, type WorkflowNode } from '@/lib/workflow/file'
import { excerptOf, findNodes, hasAll, wordsOf } from '@/lib/workflow/find'
import { boxOfNote, noteKeys } from '@/lib/workflow/notes'
import { kindGroups } from '../kinds'
import { useFile, useSession } from '../state/context'
import { useCommands } from '../state/use-commands'
import { offeredCommands } from '../state/use-palette-command'
import { useView } from '../state/use-view'
import { useEditorCommands } from './use-editor-commands'

export type PaletteMode = 'commands' | 'find'

export interface Row {
  id: string
  group: string
  label: string
  detail?: string
  icon?: ReactNode
  shortcut?: string
  disabled?: boolean
  run(): unknown
}

interface PaletteRows {
  groups: { title: string; rows: Row[] }[]
  /** How many matching nodes are not listed. */
  more: number
}

const NODES_AT_ONCE = 40

export function usePaletteRows(mode: PaletteMode, search: string): PaletteRows {
  const words = wordsOf(search)
  const actions = useActions().filter(({ group, label }) => mode === 'commands' && hasAll(`${label} ${group}`, words))
  const { places, more } = usePlaces(search)

  // What begins with the search comes first, so that Enter takes it.
  const phrase = words.join(' ')
  const rankOf = ({ label, disabled }: Row): number => {
    const name = label.toLowerCase()
    if (disabled) return 3
    return name.startsWith(phrase) ? 0 : name.includes(phrase) ? 1 : 2
  }
  const ranked =
    mode === 'find' || words.length === 0
      ? [...actions, ...places]
      : [...actions, ...places].sort((one, other) => rankOf(one) - rankOf(other))
  const titles = [...new Set(ranked.map(({ group }) => group))]
  return { groups: titles.map((title) => ({ title, rows: ranked.filter(({ group }) => group === title) })), more }
}

function useActions(): Row[] {
  const file = useFile()
  const { append } = useCommands()
  const view = useView()
  const own = useEditorCommands().filter(({ isKeyOnly, isPossible }) => !isKeyOnly && (isPossible?.() ?? true))
  const offered = [...useStore(offeredCommands).values()]
  return [
    ...offered.map(({ id, icon: Icon, ...command }) => ({
      ...command,
      id: `offered ${id}`,
      icon: Icon && <Icon aria-hidden />,
    })),
    ...own.map(({ id, group, label, icon: Icon, shortcuts, run }) => ({
      id,
      group,
      label,
      icon: <Icon aria-hidden />,
      shortcut: shortcuts?.[0],
      run: () => run(),
    })),
    ...kindGroups
      .flatMap(({ names }) => names)
      .map((kind) => {
        const refusal = refuseNode(file, kind)
        return {
          id: `add ${kind}`,
          group: 'Add a node',
          label: `Add ${kinds[kind].title}`,
          detail: refusal ?? kinds[kind].description,
          icon: <KindIcon kind={kind} className="size-5" />,
          disabled: refusal !== undefined,
          run() {
            append(kind)
            view.focusSelection()
          },
        }
      }),
  ]
}

function usePlaces(search: string): { places: Row[]; more: number } {
  const session = useSession()
  const file = useFile()
  const { goTo, visit } = useCommands()
  const view = useView()
  const words = wordsOf(search)
  const matches = findNodes(file, search)

  const nodes = matches.slice(0, NODES_AT_ONCE).map(({ index, setting }) => {
    const node = file.nodes[index] as WorkflowNode
    return {
      id: `node ${index}`,
      group: 'Go to a node',
      label: nameOf(node),
      detail: setting ? `${setting.path}: ${setting.excerpt}` : node.id,
      icon: <KindIcon kind={node.kind} className="size-5" />,
      run: () => (setting ? goTo({ node: node.id, setting: setting.path }) : visit(index)),
    }
  })
  const keys = noteKeys(file)
  const notes = (file.notes ?? []).flatMap((note, index) => {
    if (!hasAll(`note ${note.text}`, words)) return []
    function run(): void {
      session.select({ notes: keys.slice(index, index + 1) })
      view.reveal(boxOfNote(note))
      view.focusSelection()
    }
    const label = excerptOf(note.text, words[0]).trim() || 'Empty note'
    return { id: `note ${index}`, group: 'Go to a note', label, icon: <StickyNote aria-hidden />, run }
  })
  return { places: [...nodes, ...notes], more: matches.length - nodes.length }
}
