// The way down to a step, through the loops, sync blocks and sub-workflows that it runs under.
import type { Picks } from '@/lib/queries/request'
import type { Located } from '@/lib/server/services/requests/views'

export type Trail = Located['under']

/** "Check lines › item 4" */
export function describeTrail(trail: Trail): string {
  const parts = trail.flatMap(({ name, kind, iteration }) =>
    iteration === null ? [name] : [name, `${iterationWord(kind)} ${formatCount(iteration + 1)}`],
  )
  return parts.join(' › ')
}

export function picksOf(trail: Trail): Picks {
  return Object.fromEntries(trail.map(({ step, iteration }) => [step, iteration]))
}

export function iterationWord(loopKind: string): string {
  return loopKind === 'for_each' ? 'item' : 'iteration'
}

/** In one locale, so that the server and the browser write the same. */
export function formatCount(count: number): string {
  return count.toLocaleString('en-GB')
}
