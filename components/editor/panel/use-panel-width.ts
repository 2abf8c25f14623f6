// Whether the selected node is shown in the narrow side panel, or in the wide view over the canvas.
import { create } from 'zustand'

const usePanelWidth = create(() => ({ isWide: false }))

export function useIsPanelWide(): boolean {
  return usePanelWidth(({ isWide }) => isWide)
}

/** Shows the selected node in the wide view. Select it first. */
export function openWidePanel(): void {
  usePanelWidth.setState({ isWide: true })
}

export function closeWidePanel(): void {
  usePanelWidth.setState({ isWide: false })
}
