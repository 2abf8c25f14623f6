import type { ReactNode } from 'react'
import type { LineTone } from '@/components/canvas/edge-line'

/** How the test left a node, and whether it is pinned. It stands among the node's badges. */
export function TrialBadge(_: { nodeKey: string }): ReactNode {
  return null
}

/** The line under a node's name while a test is shown, in place of its summary. */
export function useTrialLine(_nodeKey: string): string | undefined {
  return undefined
}

/** Undefined while no test is shown. */
export function useTrialTone(_edgeKey: string): LineTone | undefined {
  return undefined
}
