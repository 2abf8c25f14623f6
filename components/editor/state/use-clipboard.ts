import { useMemo } from 'react'
import { toast } from 'sonner'
import { copyParts, type Fragment, paste, readFragment, writeFragment } from '@/lib/workflow/clipboard'
import { indexesOf } from '@/lib/workflow/edits'
import { COLUMN_GAP } from '@/lib/workflow/layout'
import { type Level, Nesting } from '@/lib/workflow/nesting'
import { boxOfNote, notesOf } from '@/lib/workflow/notes'
import { boxesOf, containerFinder } from '@/lib/workflow/placement'
import { type Box, boundsOf, middleOf, overlaps, type Point } from '@/lib/workflow/shape'
import { useSession } from './context'
import { isRefused } from './use-commands'
import { useView } from './use-view'

interface Clipboard {
  /** The selection as text for the system's clipboard, unless it has no node or note. */
  copyText(): string | undefined
  /** Says whether the text was meant for the canvas. */
  pasteText(text: string, at?: Point): boolean
  duplicate(): void
}

export function useClipboard(): Clipboard {
  const session = useSession()
  const view = useView()

  return useMemo(() => {
    function selectedBounds(): Box {
      const { file, selection } = session
      const boxes = indexesOf(file, selection.nodes).map((index) => boxesOf(file)[index] as Box)
      return boundsOf([...boxes, ...notesOf(file, selection.notes).map(boxOfNote)])
    }

    function add(fragment: Fragment, at: Point, level: Level): void {
      const pasted = paste(session.file, fragment, at, level)
      if ('refusal' in pasted) return void isRefused(pasted.refusal)
      session.edit(() => pasted.file, { select: pasted.parts })
      if (pasted.remarks.length > 0) toast.info(pasted.remarks.join(' '), { id: 'pasted' })
      const bounds = selectedBounds()
      if (!overlaps(view.seen(), bounds, -COLUMN_GAP)) view.reveal(bounds)
      view.focusSelection()
    }

    return {
      copyText() {
        const fragment = copyParts(session.file, session.selection)
        return fragment && writeFragment(fragment)
      },
      pasteText(text, at = view.spot()) {
        const fragment = readFragment(text)
        if (!fragment) return false
        if ('refusal' in fragment) isRefused(fragment.refusal)
        else add(fragment, at, containerFinder(session.file)(at))
        return true
      },
      duplicate() {
        const { file, selection } = session
        const fragment = copyParts(file, selection)
        if (!fragment) return
        const nesting = new Nesting(file.nodes)
        const [level, ...others] = new Set(
          nesting.outermost(indexesOf(file, selection.nodes)).map((index) => nesting.parentOf(index)),
        )
        const bounds = selectedBounds()
        add(
          fragment,
          middleOf({ ...bounds, x: bounds.x + bounds.width + COLUMN_GAP }),
          others.length === 0 ? level : undefined,
        )
      },
    }
  }, [session, view])
}
