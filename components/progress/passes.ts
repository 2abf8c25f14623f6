import type { Progress } from '@/lib/server/services/requests/views'
import type { Entry, Scope } from './entries'

export interface Pass {
  /** Which visit to the node that it starts at. */
  number: number
  sentBackBy: string
}

/** The steps of a scope with which a new pass starts. */
export function passesOf({ entries, earlier }: Scope, sentBack: Progress['sentBack']): Map<Entry, Pass> {
  const visits = new Map<string, number>()
  for (const { node, count } of earlier) visits.set(node, (visits.get(node) ?? 0) + count)

  const senders = new Map<string, string>()
  const passes = new Map<Entry, Pass>()
  for (const entry of entries) {
    const { id, node, name } = entry.step
    const number = (visits.get(node) ?? 0) + 1
    visits.set(node, number)

    const sentBackBy = senders.get(node)
    if (sentBackBy !== undefined) passes.set(entry, { number, sentBackBy })
    senders.delete(node)
    const target = sentBack[id]
    if (target !== undefined) senders.set(target, name)
  }
  return passes
}
