// Places in the diagram, measured along its flow and across it, whichever way it flows.
import { middleOf, type Point } from '../workflow/shape'
import type { Flows } from './flows'
import type { Element, Model } from './model'

export interface Spot {
  along: number
  across: number
}

export function spotsOf({ shapes }: Model, flows: Flows): Map<Element, Spot> {
  const middles = new Map<Element, Point>()
  for (const step of flows.steps) {
    const shape = shapes.get(step)
    if (shape) middles.set(step, middleOf(shape))
  }

  // Each flow has one vote, so that a long way back does not count for more than a short step on.
  const votes = { right: 0, down: 0 }
  for (const [step, from] of middles) {
    for (const to of flows.from(step).flatMap(({ targetRef }) => middles.get(targetRef) ?? [])) {
      const distance = Math.hypot(to.x - from.x, to.y - from.y) || 1
      votes.right += (to.x - from.x) / distance
      votes.down += (to.y - from.y) / distance
    }
  }
  const isUpright = Math.abs(votes.down) > Math.abs(votes.right)
  const sign = Math.sign(isUpright ? votes.down : votes.right) || 1
  const spotAt = ({ x, y }: Point): Spot =>
    isUpright ? { along: sign * y, across: x } : { along: sign * x, across: y }
  return new Map([...middles].map(([step, middle]) => [step, spotAt(middle)]))
}
