// The inbox by keyboard. No key decides anything: it only leads to the place where that is confirmed.
import { useEffect, useEffectEvent } from 'react'

export const shortcuts: [keys: string[], meaning: string][] = [
  [['j', '↓'], 'Next task'],
  [['k', '↑'], 'Previous task'],
  [['Enter'], 'Open the task'],
  [['Esc'], 'Back to the list'],
  [['x'], 'Select the task'],
  [['a'], 'Approve the task or the selection, once you confirm'],
  [['r'], 'Reject the task, once you confirm'],
  [['?'], 'Show these keys'],
]

/** Each is given the id of the task that has the focus, or else of the one that is open. */
type Commands = Record<'x' | 'a' | 'r' | '?' | 'Escape', (task: string | undefined) => void>

const TAKES_KEYS = 'input, textarea, select, [contenteditable], [role=dialog], [role=alertdialog], [role=menu]'

const rows = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>('[data-task]')]

function focusRow(row: HTMLElement | undefined): void {
  row?.querySelector<HTMLElement>('[data-opens]')?.focus()
}

/** Waits a frame, since on a phone the list has yet to come back. */
export function focusTask(id: string | undefined): void {
  requestAnimationFrame(() => focusRow(rows().find(({ dataset }) => dataset.task === id)))
}

export function useInboxKeys(openTask: string | undefined, commands: Commands): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const { key, target } = event
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return
    if (!(target instanceof Element) || target.closest(TAKES_KEYS)) return
    const focused = target.closest<HTMLElement>('[data-task]')?.dataset.task
    const current = focused ?? openTask
    // Elsewhere the arrows scroll the page, or belong to a control.
    const takesArrows = focused !== undefined || (target === document.body && !openTask)
    const step = { j: 1, k: -1, ...(takesArrows && { ArrowDown: 1, ArrowUp: -1 }) }[key]

    if (step) {
      const all = rows()
      const place = all.findIndex(({ dataset }) => dataset.task === current)
      focusRow(all[place === -1 ? 0 : place + step])
    } else if (Object.hasOwn(commands, key) && !event.repeat) commands[key as keyof Commands](current)
    else return
    event.preventDefault()
  })
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event)
    window.addEventListener('keydown', listener)
    return () => window.removeEventListener('keydown', listener)
  }, [])
}
