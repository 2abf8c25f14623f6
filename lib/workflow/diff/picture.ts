// One drawing of two states of a workflow: the later one as its author arranged it, with what was removed put back in.

import type { WorkflowEdge, WorkflowFile } from '../file'
import { framedBoxes } from '../frames'
import { positionsOf } from '../layout'
import { Nesting } from '../nesting'
import { type Outline, type OutlineNode, outlineOf } from '../outline'
import { firstFree } from '../placement'
import { type Box, overlaps, type Point, shapesOf } from '../shape'
import type { EdgeChange, NodeChange, WorkflowDiff } from '.'

export interface DiffPicture {
  outline: Outline
  /** These two are in the order of the outline's nodes. */
  boxes: Box[]
  nodeChanges: (NodeChange | undefined)[]
  edgeChanges: Map<WorkflowEdge, EdgeChange>
}

export function pictureOf(before: WorkflowFile, after: WorkflowFile, diff: WorkflowDiff): DiffPicture {
  const [earlier, later] = [outlineOf(before), outlineOf(after)]
  const removed = diff.nodes.filter(({ change }) => change === 'removed')
  const drawnIds = new Map(diff.nodes.flatMap(({ formerId, id }) => (formerId ? [[formerId, id] as const] : [])))
  // Longer than any id of a file, since the later one may use a removed node's id again.
  for (const { id } of removed) drawnIds.set(id, `${id}-removed`.padEnd(65, '-'))
  const drawnId = (id: string): string => drawnIds.get(id) ?? id

  const formerPositions = removed.length > 0 ? positionsOf(earlier) : []
  const ghosts = removed.map(({ index }): OutlineNode => {
    const node = earlier.nodes[index] as OutlineNode
    return {
      ...node,
      id: drawnId(node.id),
      parent: node.parent && drawnId(node.parent),
      position: formerPositions[index],
    }
  })
  const edgeChanges = new Map(
    diff.edges.map((change) => {
      const { from, port, to, index } = change
      const edge = change.change === 'added' ? after.edges[index] : { from: drawnId(from), port, to: drawnId(to) }
      return [edge as WorkflowEdge, change]
    }),
  )
  const outline = { nodes: [...later.nodes, ...ghosts], edges: [...new Set([...later.edges, ...edgeChanges.keys()])] }

  const present = new Map(diff.nodes.filter(({ change }) => change !== 'removed').map((node) => [node.index, node]))
  const nodeChanges = [...later.nodes.map((_, index) => present.get(index)), ...removed]
  return { outline, boxes: arrange(outline, later.nodes.length), nodeChanges, edgeChanges }
}

/** Each removed node goes where it was, or beside what stands there now. If that cannot be, all is laid out afresh. */
function arrange(outline: Outline, firstGhost: number): Box[] {
  const nesting = new Nesting(outline.nodes)
  const shapes = shapesOf(outline)
  const afresh = (): Box[] => {
    const nodes = outline.nodes.map((node) => ({ ...node, position: undefined }))
    return framedBoxes(nesting, shapes, positionsOf({ ...outline, nodes }))
  }
  if (outline.nodes.some(({ position }) => !position)) return afresh()

  const positions = outline.nodes.map(({ position }) => position as Point)
  const ghosts = nesting.outermost([...outline.nodes.keys()].slice(firstGhost))
  const levels = [...new Set(ghosts.map((ghost) => nesting.parentOf(ghost)))]
  for (const level of levels.sort((left, right) => nesting.depthIn(right) - nesting.depthIn(left))) {
    const boxes = framedBoxes(nesting, shapes, positions)
    const members = nesting.membersOf(level)
    const taken = members.filter((index) => index < firstGhost).map((index) => boxes[index] as Box)
    for (const ghost of members.filter((index) => index >= firstGhost)) {
      const wanted = boxes[ghost] as Box
      const free = firstFree(taken, wanted)
      taken.push({ ...wanted, ...free })
      for (const index of nesting.withContent([ghost])) {
        const { x, y } = positions[index] as Point
        positions[index] = { x: x + free.x - wanted.x, y: y + free.y - wanted.y }
      }
    }
  }

  // A frame grows around a removed node, and may then cover its neighbours.
  const boxes = framedBoxes(nesting, shapes, positions)
  const covers = (frame: number): boolean =>
    nesting
      .membersOf(nesting.parentOf(frame))
      .some((other) => other !== frame && overlaps(boxes[frame] as Box, boxes[other] as Box))
  return levels.some((level) => nesting.outwardFrom(level).some(covers)) ? afresh() : boxes
}
