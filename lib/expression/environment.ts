import type { Json } from '../value'

export const rootNames = ['input', 'vars', 'steps', 'item', 'index', 'request', 'callbacks'] as const

/** `form` is there only for the expressions of a form's own fields, and `tick` for a schedule's input. */
export type RootName = (typeof rootNames)[number] | 'form' | 'tick'

export interface Environment {
  /** Gives undefined where the root is not available. Asked at most once per root and evaluation. */
  read(root: RootName): Json | undefined
  /** Milliseconds since the epoch. Expressions have no other clock. */
  now: number
  /** The largest value that may be built, as `measure` counts it. */
  maxSize: number
  /** Adds up the operations of all the evaluations that share it. */
  meter?: { spent: number }
}

export function isRootName(name: string): name is RootName {
  return name === 'form' || name === 'tick' || (rootNames as readonly string[]).includes(name)
}
