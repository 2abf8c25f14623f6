import { useEffect } from 'react'
import type { EditorCommand } from '../commands/command'
import { matches } from '../commands/shortcut'
import { useEditorCommands } from '../commands/use-editor-commands'
import { useSession } from './context'
import { useClipboard } from './use-clipboard'
import { useCommands } from './use-commands'

/** These have keys of their own, the code editor even its own undo. */
const SELF_CONTAINED = '[role=dialog], [role=alertdialog], [role=menu], .monaco-editor'
const CONTROLS = 'input, textarea, select, [contenteditable], [data-panel]'

function isFocusIn(selector: string): boolean {
  return Boolean(document.activeElement?.closest(selector))
}

function isInReach({ reach }: EditorCommand, event: KeyboardEvent): boolean {
  const isWithin = (selector: string): boolean => event.target instanceof Element && !!event.target.closest(selector)
  if (reach === 'everywhere') return true
  if (reach === 'browser' || event.defaultPrevented || isWithin(SELF_CONTAINED)) return false
  if (reach === 'editor') return true
  return !isWithin(CONTROLS) && !(event.key === 'Enter' && isWithin('button, a'))
}

export function useShortcuts(): void {
  const commands = useEditorCommands()
  useClipboardEvents()

  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const command = commands.find(
        (candidate) =>
          candidate.shortcuts?.some((shortcut) => matches(shortcut, event)) &&
          isInReach(candidate, event) &&
          (candidate.isPossible?.() ?? true),
      )
      if (!command || event.isComposing) return
      event.preventDefault()
      if (event.eventPhase === Event.CAPTURING_PHASE) event.stopPropagation()
      command.run()
    }

    // React Flow takes any arrow on a node as a nudge, and Enter as a click, so these are heard before it.
    const isEarly = ({ key }: KeyboardEvent): boolean => key.startsWith('Arrow') || key === 'Enter'
    const listening = new AbortController()
    const { signal } = listening
    addEventListener('keydown', (event) => isEarly(event) && onKeyDown(event), { signal, capture: true })
    addEventListener('keydown', (event) => isEarly(event) || onKeyDown(event), { signal })
    return () => listening.abort()
  }, [commands])
}

/** The browser's own events need no permission, and work without HTTPS. */
function useClipboardEvents(): void {
  const session = useSession()
  const { remove } = useCommands()
  const { copyText, pasteText } = useClipboard()

  useEffect(() => {
    const isForCanvas = (): boolean => !isFocusIn(`${SELF_CONTAINED}, ${CONTROLS}`)

    function onCopy(event: ClipboardEvent): void {
      const isTextMarked = getSelection()?.isCollapsed === false && !isFocusIn('[data-canvas]')
      const text = isForCanvas() && !isTextMarked ? copyText() : undefined
      if (text === undefined || !event.clipboardData) return
      event.preventDefault()
      event.clipboardData.setData('text/plain', text)
      if (event.type === 'cut') remove(session.selection)
    }

    function onPaste(event: ClipboardEvent): void {
      if (isForCanvas() && pasteText(event.clipboardData?.getData('text/plain') ?? '')) event.preventDefault()
    }

    const listening = new AbortController()
    const { signal } = listening
    document.addEventListener('copy', onCopy, { signal })
    document.addEventListener('cut', onCopy, { signal })
    document.addEventListener('paste', onPaste, { signal })
    return () => listening.abort()
  }, [session, remove, copyText, pasteText])
}
