import { ClipboardPaste, Copy, CopyPlus, Redo2, Save, Scissors, Trash2, Undo2 } from 'lucide-react'
import { useMemo } from 'react'
import { toast } from 'sonner'
import type { Point } from '@/lib/workflow/shape'
import { useSession } from '../state/context'
import { useClipboard } from '../state/use-clipboard'
import { isRefused, useCommands } from '../state/use-commands'
import type { Entry } from './command'
import { describeShortcut } from './shortcut'

export function useEditing(): Entry[] {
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
