// What is open over the canvas. None of it is part of the draft, and it closes with the editor.
import { create } from 'zustand'
import type { Point } from '@/lib/workflow/shape'
import type { Choice } from '../picker'

export interface FloatingList {
  label: string
  placeholder: string
  choices(): Choice[]
  /** Where it opens, in the workflow's coordinates. */
  at: Point
  side?: 'bottom' | 'right'
}

interface Overlays {
  dialog?: 'commands' | 'find' | 'shortcuts'
  list?: FloatingList
  /** Where the context menu is open, in the workflow's coordinates. */
  menuAt?: Point
  /** The key of the note that is being written. */
  editedNote?: string
}

export const useOverlays = create<Overlays>(() => ({}))

/** Closes whatever else is open. */
export function showOverlay(overlay: Overlays): void {
  useOverlays.setState(overlay, true)
}

export function closeOverlays(): void {
  showOverlay({})
}
