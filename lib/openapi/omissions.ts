// What an import leaves out, and why.
import { limits } from '../limits'
import type { Place } from './place'

export interface Omission {
  reason: string
  /** Whole operations are left out, and not parts of them. */
  isWhole: boolean
  count: number
  /** JSON pointers to the first of them. */
  places: string[]
}

const FURTHER = 'More is left out, for more reasons than can be listed.'
const LONGEST_TEXT = 500

export class Omissions {
  readonly #byReason = new Map<string, { isWhole: boolean; places: Set<string> }>()

  part(place: Place, reason: string): void {
    this.#add(place, reason, false)
  }

  whole(place: Place, reason: string): void {
    this.#add(place, reason, true)
  }

  #add({ pointer }: Place, given: string, isWhole: boolean): void {
    const hasRoom = this.#byReason.has(given) || this.#byReason.size < limits.description.reasonsListed
    const reason = hasRoom ? given : isWhole ? FURTHER.replace('More is', 'More operations are') : FURTHER
    const entry = this.#byReason.get(reason) ?? { isWhole, places: new Set() }
    entry.places.add(pointer.slice(0, LONGEST_TEXT))
    this.#byReason.set(reason, entry)
  }

  list(): Omission[] {
    const all = [...this.#byReason].map(([reason, { isWhole, places }]) => ({
      reason: reason.slice(0, LONGEST_TEXT),
      isWhole,
      count: places.size,
      places: [...places].slice(0, limits.description.placesPerReason),
    }))
    return all.sort((one, other) => Number(other.isWhole) - Number(one.isWhole))
  }
}
