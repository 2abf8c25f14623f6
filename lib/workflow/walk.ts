// Moving the selection from node to node with the arrow keys.
import { BODY_PORT } from '../nodes/ports'
import type { WorkflowFile, WorkflowNode } from './file'
import { Nesting } from './nesting'
import { cardsOf } from './notes'
import { type Box, middleOf, type Point } from './shape'

export type Direction = 'up' | 'down' | 'left' | 'right'

const headings: Record<Direction, Point> = {
  up: { x: 0, y: -1 },
  down: { x: 0, y: 1 },
  left: { x: -1, y: 0 },
  right: { x: 1, y: 0 },
}

/**
 * The index of the node that an arrow leads to. Down and up follow edges, and left and right go to the other paths of
 * a fork. Where edges lead nowhere it is the nearest node that way, so that loose nodes can be reached too.
 */
export function walk(file: WorkflowFile, from: number, direction: Direction): number | undefined {
  const middles = cardsOf(file).map((box: Box) => middleOf(box))
  const heading = headings[direction]
  const origin = middles[from] as Point

  function nearest(candidates: Iterable<number>): number | undefined {
    const costs = [...candidates].flatMap((index) => {
      const [x, y] = [(middles[index] as Point).x - origin.x, (middles[index] as Point).y - origin.y]
      const ahead = x * heading.x + y * heading.y
      return ahead > 0 ? { index, cost: ahead + 2 * Math.abs(x * heading.y + y * heading.x) } : []
    })
    return costs.sort((one, other) => one.cost - other.cost)[0]?.index
  }

  const indexOf = new Map(file.nodes.map(({ id }, index) => [id, index] as const).reverse())
  const idOf = (index: number): string => (file.nodes[index] as WorkflowNode).id
  const sourcesOf = (index: number): number[] =>
    file.edges.flatMap((edge) => (edge.to === idOf(index) ? (indexOf.get(edge.from) ?? []) : []))
  const targetsOf = (index: number, except?: string): number[] =>
    file.edges.flatMap((edge) =>
      edge.from === idOf(index) && edge.port !== except ? (indexOf.get(edge.to) ?? []) : [],
    )

  function connected(): number | undefined {
    if (direction === 'up') return nearest(sourcesOf(from)) ?? sourcesOf(from)[0]
    if (direction !== 'down') return nearest(sourcesOf(from).flatMap((source) => targetsOf(source)))
    // A path that ends in a container goes on from the container.
    const nesting = new Nesting(file.nodes)
    const onward = nesting.outwardFrom(nesting.parentOf(from)).flatMap((frame) => targetsOf(frame, BODY_PORT))
    return nearest(targetsOf(from)) ?? targetsOf(from)[0] ?? onward[0]
  }

  return connected() ?? nearest(file.nodes.keys())
}
