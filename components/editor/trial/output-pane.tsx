import type { ReactNode } from 'react'

/** What the node gave in the test, its pin, and the buttons that try it. `compact` suits the narrow panel. */
export function OutputPane(_: { index: number; compact?: boolean }): ReactNode {
  return null
}
