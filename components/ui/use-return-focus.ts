import { useRef } from 'react'

interface FocusHandlers {
  onOpenAutoFocus: () => void
  onCloseAutoFocus: (event: Event) => void
}

/** Radix returns focus only to a dialog's own trigger. This returns it for dialogs that are opened from state too. */
export function useReturnFocus(): FocusHandlers {
  const opener = useRef<Element | null>(null)
  return {
    onOpenAutoFocus: () => {
      const focused = document.activeElement
      // A menu's item is gone by the time the dialog closes, so the menu's button stands in for it.
      const menuButtonId = focused?.closest('[role=menu]')?.getAttribute('aria-labelledby')
      opener.current = menuButtonId ? document.getElementById(menuButtonId) : focused
    },
    onCloseAutoFocus: (event) => {
      const element = opener.current
      if (!(element instanceof HTMLElement) || !element.isConnected || element === document.body) return
      event.preventDefault()
      element.focus()
    },
  }
}
