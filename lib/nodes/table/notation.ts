import { attempt, SheetError } from '../../sheet/sheet'
import type { Notation } from '../../sheet/values'

type Reader = (notation: Notation) => unknown

/** What cells that were written together give away: `2,50` settles `1.000`, and `31/01/2026` settles `02/03/2026`. */
export function notationOf(readers: Reader[]): Notation {
  return {
    ...settled(readers, { decimalMark: '.' }, { decimalMark: ',' }),
    ...settled(readers, { dateOrder: 'day' }, { dateOrder: 'month' }),
  }
}

/** One of the two, if some cell needs it and none needs the other. */
function settled(readers: Reader[], ...choices: [Notation, Notation]): Notation {
  const needed = new Set<Notation>()
  for (const read of readers) {
    const [only, other] = choices.filter((choice) => !(attempt(() => read(choice)) instanceof SheetError))
    if (only && !other) needed.add(only)
    if (needed.size > 1) return {}
  }
  return [...needed][0] ?? {}
}
