import { type FocusEvent, useRef } from 'react'

interface FocusHandlers {
  onOpenAutoFocus: () => void
  onFocus: (event: FocusEvent) => void
  onCloseAutoFocus: (event: Event) => void
}

/** Radix returns focus only to a dialog's own trigger. This returns it for dialogs that are opened from state too. */
export function useReturnFocus(): FocusHandlers {
  const opener = useRef<Element | null>(undefined)

  function rememberFirst(focused: Element | null): void {
    if (opener.current !== undefined) return
    // A menu's item is gone by the time the dialog closes, so the menu's button stands in for it.
    const menuButtonId = focused?.closest('[role=menu]')?.getAttribute('aria-labelledby')
    opener.current = menuButtonId ? document.getElementById(menuButtonId) : focused
  }

  return {
    onOpenAutoFocus: () => rememberFirst(document.activeElement),
    // Radix skips onOpenAutoFocus when a field inside has `autoFocus`.
    onFocus: (event) => rememberFirst(event.relatedTarget),
    onCloseAutoFocus: (event) => {
      const element = opener.current
      opener.current = undefined
      if (!(element instanceof HTMLElement) || !element.isConnected || element === document.body) return
      event.preventDefault()
      element.focus()
    },
  }
}
