/** Which nodes lie on every way from the start to a node, by the iterative method of Cooper, Harvey and Kennedy. */
export class Dominators {
  /** The nodes that the start reaches. Apart from cycles, each comes after all that lead to it. */
  readonly order: readonly string[]
  readonly #rank: Map<string, number>
  /** By rank, the rank of the nearest dominator. */
  readonly #nearest: number[] = [0]

  constructor(start: string | undefined, successors: (id: string) => string[], predecessors: (id: string) => string[]) {
    this.order = start === undefined ? [] : reversePostorder(start, successors)
    this.#rank = new Map(this.order.map((id, rank) => [id, rank]))
    const sources = this.order.map((id) => predecessors(id).flatMap((source) => this.#rank.get(source) ?? []))

    for (let changed = true; changed; ) {
      changed = false
      for (let rank = 1; rank < sources.length; rank++) {
        const settled = (sources[rank] as number[]).filter((source) => this.#nearest[source] !== undefined)
        const nearest = settled.reduce((left, right) => this.#meet(left, right))
        changed ||= nearest !== this.#nearest[rank]
        this.#nearest[rank] = nearest
      }
    }
  }

  /** A node's place in `order`, or undefined if the start does not reach it. */
  rankOf(id: string): number | undefined {
    return this.#rank.get(id)
  }

  /** The last node before this one on every way to it. The start has none. */
  nearestOf(id: string): string | undefined {
    const rank = this.#rank.get(id)
    return rank ? this.order[this.#nearest[rank] as number] : undefined
  }

  /** A node dominates itself. */
  dominates(dominator: string, id: string): boolean {
    const wanted = this.#rank.get(dominator)
    let rank = this.#rank.get(id)
    if (wanted === undefined || rank === undefined) return false
    while (rank > wanted) rank = this.#nearest[rank] as number
    return rank === wanted
  }

  #meet(leftRank: number, rightRank: number): number {
    let [left, right] = [leftRank, rightRank]
    while (left !== right) {
      if (left > right) left = this.#nearest[left] as number
      else right = this.#nearest[right] as number
    }
    return left
  }
}

function reversePostorder(start: string, successors: (id: string) => string[]): string[] {
  const finished: string[] = []
  const seen = new Set([start])
  const trail = [{ id: start, unexplored: successors(start) }]
  for (let top = trail.at(-1); top; top = trail.at(-1)) {
    const next = top.unexplored.pop()
    if (next === undefined) {
      finished.push(top.id)
      trail.pop()
    } else if (!seen.has(next)) {
      seen.add(next)
      trail.push({ id: next, unexplored: successors(next) })
    }
  }
  return finished.reverse()
}
