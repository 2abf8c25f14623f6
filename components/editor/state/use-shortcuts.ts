import { useEffect } from 'react'
import { useSession } from './context'
import { NOTHING } from './session'
import { useCommands } from './use-commands'

/** These have keys of their own, the code editor even its own undo. */
const SELF_CONTAINED = '[role=dialog], [role=alertdialog], [role=menu], .monaco-editor'
const CONTROLS = 'input, textarea, select, [data-panel]'

export function useShortcuts(): void {
  const session = useSession()
  const commands = useCommands()

  useEffect(() => {
    function actionFor(event: KeyboardEvent): (() => unknown) | undefined {
      const isWithin = (selector: string): boolean =>
        event.target instanceof Element && !!event.target.closest(selector)
      const chord = (event.metaKey || event.ctrlKey) && !event.altKey ? event.key.toLowerCase() : undefined
      if (chord === 's') return () => session.autosave.flush()
      if (isWithin(SELF_CONTAINED)) return undefined
      if (chord === 'y' || (chord === 'z' && event.shiftKey)) return () => session.redo()
      if (chord === 'z') return () => session.undo()
      if (event.key === 'Escape' && !event.defaultPrevented) return () => session.select(NOTHING)
      if (isWithin(CONTROLS)) return undefined
      if (event.key === 'Delete' || event.key === 'Backspace') return () => commands.remove(session.selection)
      return undefined
    }

    function onKeyDown(event: KeyboardEvent): void {
      const action = actionFor(event)
      if (!action) return
      event.preventDefault()
      action()
    }

    addEventListener('keydown', onKeyDown)
    return () => removeEventListener('keydown', onKeyDown)
  }, [session, commands])
}
