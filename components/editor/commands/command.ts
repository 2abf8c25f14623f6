import type { LucideIcon } from 'lucide-react'
import { indexesOf } from '@/lib/workflow/edits'
import type { Point } from '@/lib/workflow/shape'
import type { EditorSession } from '../state/session'

export interface EditorCommand {
  id: string
  label: string
  group: 'Build' | 'Edit' | 'Select' | 'View'
  icon: LucideIcon
  /** The first is the one that is shown. */
  shortcuts?: string[]
  /**
   * Where its keys are heard. By default that is outside of inputs and the panel. `editor` takes those in, and
   * `everywhere` dialogs and the code editor too. With `browser`, the keys come as the browser's clipboard events.
   */
  reach?: 'editor' | 'everywhere' | 'browser'
  /** It makes sense only as a key, so the palette leaves it out. */
  isKeyOnly?: boolean
  isPossible?(): boolean
  /** `at` is where the context menu was opened. */
  run(at?: Point): unknown
}

export type Entry = Omit<EditorCommand, 'group'>

/** The index of the node, if it is the only one selected. */
export function onlyNode({ file, selection }: EditorSession): number | undefined {
  return selection.nodes.length === 1 ? indexesOf(file, selection.nodes)[0] : undefined
}
