import { figure } from './report'
import { median } from './statistics'

/**
 * Measures each side once a round, and gives the results of each in a list. Another side begins each round, so that
 * none always meets what its neighbour has left to write.
 */
export async function inRounds(count, sides, measure) {
  const results = new Map(sides.map((side) => [side, []]))
  for (let round = 0; round < count; round++) {
    for (const index of sides.keys()) {
      const side = sides[(round + index) % sides.length]
      results.get(side).push(await measure(side))
    }
  }
  return results
}

/** Each ratio is of one round, since the machine's speed drifts. */
export function ratioOf(values, others) {
  const ratios = values.map((value, round) => value / others[round])
  const [middle, least, most] = [median(ratios), Math.min(...ratios), Math.max(...ratios)]
  return { value: middle, text: `${figure(middle, 2)} (${figure(least, 2)} to ${figure(most, 2)})` }
}
