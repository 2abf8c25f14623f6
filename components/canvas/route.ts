// The lines between nodes. A line that would run behind a node takes the nearest free lane.
import type { Box, Point } from '@/lib/workflow/shape'

export type Route = {
  /** An SVG path. */
  path: string
  /** A point on the path, for a label or a button. */
  middle: Point
}

const CLEARANCE = 24
const TURN = 22
const CORNER = 10

export class Router {
  readonly #boxes: Box[]
  readonly #tallest: number
  readonly #isFramed: boolean

  /** In a frame, lines that go up keep close to the boxes, so as to stay inside it. */
  constructor(boxes: readonly Box[], isFramed = false) {
    this.#isFramed = isFramed
    this.#boxes = boxes.toSorted((upper, lower) => upper.y - lower.y)
    this.#tallest = Math.max(0, ...boxes.map(({ height }) => height))
  }

  /** `spread` moves a line that goes up further out, so that two of them do not share a lane. */
  route(from: Point, to: Point, spread = 0): Route {
    return to.y > from.y ? this.#down(from, to) : this.#up(from, to, spread)
  }

  #down(from: Point, to: Point): Route {
    const between = this.#within(from.y + TURN, to.y - TURN)
    const [left, right] = [Math.min(from.x, to.x), Math.max(from.x, to.x)]
    if (to.y - from.y <= 2 * TURN || !between.some((box) => box.x < right && box.x + box.width > left)) {
      return { path: curveThrough([from, to]), middle: halfway(from, to) }
    }
    const x = freeLane(between, from.x, to.x, CLEARANCE)
    const top = { x, y: Math.max(from.y + TURN, Math.min(...between.map((box) => box.y))) }
    const bottom = { x, y: Math.min(to.y - TURN, Math.max(...between.map((box) => box.y + box.height))) }
    return { path: curveThrough([from, top, bottom, to]), middle: halfway(top, bottom) }
  }

  #up(from: Point, to: Point, spread: number): Route {
    const [below, above] = [from.y + TURN, to.y - TURN]
    const clearance = this.#isFramed ? CLEARANCE + spread / 4 : 2 * CLEARANCE + spread
    const x = freeLane(this.#within(above, below), from.x, to.x, clearance)
    const corners = [from, { x: from.x, y: below }, { x, y: below }, { x, y: above }, { x: to.x, y: above }, to]
    return { path: roundedThrough(corners), middle: { x, y: (below + above) / 2 } }
  }

  /** The boxes that reach into the band between two heights. */
  #within(top: number, bottom: number): Box[] {
    const candidates = this.#boxes.slice(this.#countAbove(top - this.#tallest), this.#countAbove(bottom))
    return candidates.filter((box) => box.y + box.height > top)
  }

  #countAbove(y: number): number {
    let [low, high] = [0, this.#boxes.length]
    while (low < high) {
      const middle = (low + high) >> 1
      if ((this.#boxes[middle] as Box).y < y) low = middle + 1
      else high = middle
    }
    return low
  }
}

/** The x that passes all the boxes with the shortest detour. */
function freeLane(boxes: Box[], fromX: number, toX: number, clearance: number): number {
  const blocked: { left: number; right: number }[] = []
  for (const { x, width } of boxes.toSorted((one, other) => one.x - other.x)) {
    const last = blocked.at(-1)
    if (last && x - clearance < last.right) last.right = Math.max(last.right, x + width + clearance)
    else blocked.push({ left: x - clearance, right: x + width + clearance })
  }
  const ends = [fromX, toX].filter((x) => !blocked.some(({ left, right }) => x > left && x < right))
  const detour = (x: number): number => 1.01 * Math.abs(x - fromX) + Math.abs(x - toX)
  return [...ends, ...blocked.flatMap(({ left, right }) => [right, left])].reduce((best, x) =>
    detour(x) < detour(best) ? x : best,
  )
}

function halfway(one: Point, other: Point): Point {
  return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 }
}

/** Passes each point heading straight down. */
export function curveThrough(points: Point[]): string {
  const parts = points.map(({ x, y }, index) => {
    const previous = points[index - 1]
    if (!previous) return `M${x},${y}`
    const pull = y > previous.y ? (y - previous.y) * 0.6 : 2 * CLEARANCE
    return `C${previous.x},${previous.y + pull} ${x},${y - pull} ${x},${y}`
  })
  return parts.join(' ')
}

function roundedThrough(corners: Point[]): string {
  const parts = corners.map((corner, index) => {
    const [previous, next] = [corners[index - 1], corners[index + 1]]
    if (!previous || !next) return `${previous ? 'L' : 'M'}${corner.x},${corner.y}`
    return `L${toward(corner, previous)} Q${corner.x},${corner.y} ${toward(corner, next)}`
  })
  return parts.join(' ')
}

function toward(corner: Point, other: Point): string {
  const step = (distance: number): number => Math.sign(distance) * Math.min(CORNER, Math.abs(distance) / 2)
  return `${corner.x + step(other.x - corner.x)},${corner.y + step(other.y - corner.y)}`
}
