// The edits that put nodes into containers and take them out.
import { BODY_PORT } from '../nodes/ports'
import { boundaryFinder } from './edit-rules'
import { addEdge, addNode, tidy } from './edits'
import type { WorkflowFile, WorkflowNode } from './file'
import { underBodyPort } from './frames'
import { ROW_GAP } from './layout'
import { carry, makeRoom, placed, shifted, withFramesPinned } from './moves'
import { type Level, Nesting } from './nesting'
import { boxesOf, clearOf, firstFree } from './placement'
import { type Box, boundsOf, middleOf, type Point } from './shape'

/** Adds a node that has its position, and its parent if it is to have one. */
export function insertNode(file: WorkflowFile, node: WorkflowNode): WorkflowFile {
  const added = addNode(file, node)
  const index = file.nodes.length
  return makeRoom(file, withEntry(file, added, [index]), [index])
}

/**
 * Moves nodes, with their content, into a container or onto the open canvas, and removes those of their edges that
 * would cross a boundary there. `corners` says where they were dropped. Without it a place is found for them.
 */
export function moveInto(
  file: WorkflowFile,
  indexes: readonly number[],
  level: Level,
  corners?: ReadonlyMap<number, Point>,
): WorkflowFile {
  const nesting = new Nesting(file.nodes)
  const parent = level === undefined ? undefined : file.nodes[level]?.id
  const movers = nesting.outermost(indexes)
  if (movers.every((index) => file.nodes[index]?.parent === parent)) return file

  const dropped = corners ? placed(file, carry(nesting, boxesOf(file), corners)) : withFramesPinned(file)
  const moved = withParent(dropped, movers, parent)
  const renested = new Nesting(moved.nodes)
  // Breaking a circle of parents puts its other containers inside each other, wherever they stood.
  const changed = [...file.nodes.keys()].filter((index) => renested.parentOf(index) !== nesting.parentOf(index))
  if (changed.some((index) => !movers.includes(index))) return tidy(withEntry(file, moved, movers))

  const boxes = boxesOf(moved)
  const group = boundsOf(movers.map((index) => boxes[index] as Box))
  const neighbours = renested
    .membersOf(level)
    .filter((index) => !movers.includes(index))
    .map((index) => boxes[index] as Box)

  function landing(): Point {
    if (level !== undefined && neighbours.length === 0) return underBodyPort(boxesOf(file)[level] as Box, group)
    if (corners) return clearOf(neighbours, group)
    if (level === undefined) return firstFree(neighbours, group)
    const content = boundsOf(neighbours)
    return firstFree([], {
      ...group,
      x: middleOf(content).x - group.width / 2,
      y: content.y + content.height + ROW_GAP,
    })
  }

  const { x, y } = landing()
  const landed = shifted(moved, movers, { x: x - group.x, y: y - group.y })
  return makeRoom(file, withEntry(file, landed, movers), movers)
}

function withParent(file: WorkflowFile, movers: readonly number[], parent: string | undefined): WorkflowFile {
  const moving = new Set(movers)
  const nodes = file.nodes.map((node, index) => {
    if (!moving.has(index)) return node
    const { parent: _, ...free } = node
    return parent === undefined ? free : { ...free, parent }
  })
  const ids = new Set(movers.map((index) => nodes[index]?.id))
  const boundaryOf = boundaryFinder(nodes)
  const edges = file.edges.filter((edge) => !(ids.has(edge.from) || ids.has(edge.to)) || !boundaryOf(edge))
  return { ...file, nodes, edges }
}

/** Where the newcomers have entered an empty container, its body port is connected to the first of them. */
function withEntry(before: WorkflowFile, after: WorkflowFile, newcomers: readonly number[]): WorkflowFile {
  const level = new Nesting(after.nodes).parentOf(newcomers[0] as number)
  if (level === undefined || new Nesting(before.nodes).membersOf(level).length > 0) return after
  const from = (after.nodes[level] as WorkflowNode).id
  const ids = newcomers.map((index) => (after.nodes[index] as WorkflowNode).id)
  if (after.edges.some((edge) => edge.from === from && ids.includes(edge.to))) return after
  const reached = new Set(after.edges.map(({ to }) => to))
  return addEdge(after, { from, port: BODY_PORT, to: ids.find((id) => !reached.has(id)) ?? (ids[0] as string) })
}
