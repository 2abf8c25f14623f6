/** A small seeded generator, so that a failing case can be run again from its seed. */
export function randomFrom(seed) {
  let state = seed >>> 0
  const fraction = () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0
    // The low bits of this kind of generator repeat quickly, so the high ones are folded in.
    return (Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) >>> 0) / 2 ** 32
  }
  const below = (count) => Math.floor(fraction() * count)
  return { below, chance: (odds) => fraction() < odds, pick: (list) => list[below(list.length)] }
}
