import { type RefObject, useEffect } from 'react'
import { useTrialState } from '../trial/context'
import { closeWidePanel, openWidePanel, useIsPanelWide } from './use-panel-width'

const CANVAS_NODE = '.react-flow__node'

/** The ways into the wide view and out of it, and what it does to the canvas underneath. Gives whether it is open. */
export function useWideView(panel: RefObject<HTMLElement | null>, hasNode: boolean): boolean {
  const isWide = useIsPanelWide()

  // The test's own panel opens beside the canvas.
  const isTesting = useTrialState(({ isOpen }) => isOpen)
  useEffect(() => {
    if (isTesting) closeWidePanel()
  }, [isTesting])
  useEffect(() => closeWidePanel, [])
  useEffect(() => {
    if (!hasNode) return
    function onKeyDown(event: KeyboardEvent): void {
      if (event.key !== 'Enter' || !event.altKey || (event.target as Element).closest?.('[role=dialog]')) return
      event.preventDefault()
      event.stopPropagation()
      openWidePanel()
    }
    addEventListener('keydown', onKeyDown, true)
    return () => {
      removeEventListener('keydown', onKeyDown, true)
      closeWidePanel()
    }
  }, [hasNode])

  useEffect(() => {
    const element = panel.current
    if (!isWide || !element) return
    const opener = document.activeElement
    const covered = [...(element.parentElement?.children ?? [])].filter((other) => other !== element)
    for (const other of covered) other.toggleAttribute('inert', true)
    if (!element.contains(opener)) element.focus()
    return () => {
      for (const other of covered) other.removeAttribute('inert')
      if (!(opener instanceof HTMLElement) || element.contains(opener)) return
      // The author may have gone on to another node meanwhile.
      const selected = opener.matches(CANVAS_NODE) && document.querySelector<HTMLElement>(`${CANVAS_NODE}.selected`)
      const target = selected || opener
      target.focus({ preventScroll: true })
    }
  }, [isWide, panel])

  return isWide
}
