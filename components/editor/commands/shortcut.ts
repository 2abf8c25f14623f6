// Shortcuts are written as 'Mod+Shift+Z', where Mod is Ctrl, or ⌘ on a Mac.

const KEY_NAMES: Record<string, string> = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  Escape: 'Esc',
  Delete: 'Del',
}
const MAC_NAMES: Record<string, string> = { Mod: '⌘', Alt: '⌥', Shift: '⇧' }

const isMac = (): boolean => /Mac|iP/.test(navigator.platform)
const partsOf = (shortcut: string): string[] => shortcut.split(/\+(?!$)/)

export function matches(shortcut: string, event: KeyboardEvent): boolean {
  const parts = partsOf(shortcut)
  const key = parts.at(-1) as string
  // Whether a sign or a digit needs Shift depends on the keyboard's layout.
  const isShiftFree = /^[^a-z]$/i.test(key)
  return (
    // A browser's autofill sends key events that have no key.
    event.key?.toLowerCase() === key.toLowerCase() &&
    (event.ctrlKey || event.metaKey) === parts.includes('Mod') &&
    event.altKey === parts.includes('Alt') &&
    (isShiftFree || event.shiftKey === parts.includes('Shift'))
  )
}

/** The name of each key, as it is printed on this keyboard. */
export function keysOf(shortcut: string): string[] {
  return partsOf(shortcut).map(
    (part) => (isMac() && MAC_NAMES[part]) || KEY_NAMES[part] || (part === 'Mod' ? 'Ctrl' : part),
  )
}

export function describeShortcut(shortcut: string): string {
  return keysOf(shortcut).join(isMac() ? '' : '+')
}
