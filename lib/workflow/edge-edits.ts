// Putting a node between the two ends of an edge.
import { levelOfExit, onwardPort, refuseInsertion, refuseNode } from './edit-rules'
import { addNode, newNode } from './edits'
import type { WorkflowEdge, WorkflowFile, WorkflowNode } from './file'
import { insideOf } from './frames'
import { edgeKeys } from './keys'
import { ROW_GAP } from './layout'
import { makeRoom, shifted, withFramesPinned } from './moves'
import { Nesting } from './nesting'
import { withNotesFollowing } from './notes'
import { boxesOf, firstFree } from './placement'
import { type Box, GRID, middleOf, overlaps, type Point, snap } from './shape'

export function edgeOf(file: WorkflowFile, key: string | undefined): WorkflowEdge | undefined {
  return key === undefined ? undefined : file.edges[edgeKeys(file.edges).indexOf(key)]
}

/** Whether no edge joins the node to its neighbours. Those to a container's own content do not count. */
export function isLoose(file: WorkflowFile, index: number): boolean {
  const { id } = file.nodes[index] as WorkflowNode
  return !file.edges.some((edge) => edge.to === id || (edge.from === id && levelOfExit(file, edge) !== index))
}

/** For a node that is not there yet. */
export function refuseKindOnEdge(file: WorkflowFile, kind: string, edge: WorkflowEdge): string | undefined {
  return refuseNode(file, kind) ?? refuseInsertion(addNode(file, newNode(file, kind)), file.nodes.length, edge)
}

/**
 * Puts a loose node on an edge, in the edge's container. `node` is either new or one of the file's own. It stays at
 * `dropped`, its middle, if there is room. Otherwise it goes under the edge's source, and the rows below move down.
 */
export function insertOnEdge(
  file: WorkflowFile,
  node: WorkflowNode,
  edge: WorkflowEdge,
  dropped?: Point,
): WorkflowFile {
  const index = file.nodes.includes(node) ? file.nodes.indexOf(node) : file.nodes.length
  const level = levelOfExit(file, edge)
  const { parent: _, ...free } = node
  const member = level === undefined ? free : { ...free, parent: file.nodes[level]?.id }
  const nodes = [...withFramesPinned(file).nodes]
  nodes[index] = member
  const halves = [
    { ...edge, to: node.id },
    { from: node.id, port: onwardPort(node) as string, to: edge.to },
  ]
  const joined = { ...file, nodes, edges: file.edges.flatMap((other) => (other === edge ? halves : other)) }

  const oldBoxes = boxesOf(file)
  const boxOf = (place: number): Box => oldBoxes[place] as Box
  const [from, to] = [edge.from, edge.to].map((end) => file.nodes.findIndex(({ id }) => id === end)) as [number, number]
  const neighbours = new Nesting(file.nodes).membersOf(level).filter((other) => other !== index)
  const own = boxesOf(joined)[index] as Box
  const around = ({ x, y }: Point): Box => ({ ...own, x: snap(x - own.width / 2), y: snap(y - own.height / 2) })
  const movedTo = ({ x, y }: Point): WorkflowFile => shifted(joined, [index], { x: x - own.x, y: y - own.y })
  const isInTheWay = (box: Box): boolean => neighbours.some((other) => overlaps(boxOf(other), box, 3 * GRID))

  function arranged(): WorkflowFile {
    if (dropped && !isInTheWay(around(dropped))) return movedTo(around(dropped))
    const [source, target] = [boxOf(from), boxOf(to)]
    const top = from === level ? insideOf(source).y : source.y + source.height + ROW_GAP
    const below = neighbours.filter((other) => boxOf(other).y >= top - ROW_GAP)
    const wanted = { ...around(middleOf(below.includes(to) ? target : source)), y: snap(top) }
    if (!below.includes(to)) return movedTo(firstFree(neighbours.map(boxOf), wanted))

    const corner = firstFree(neighbours.filter((other) => !below.includes(other)).map(boxOf), wanted)
    const column = { ...own, ...corner, height: own.height + ROW_GAP }
    const crowded = below.map(boxOf).filter((box) => box === target || overlaps(box, column, GRID))
    const push = Math.max(0, snap(column.y + column.height - Math.min(...crowded.map(({ y }) => y))))
    return shifted(movedTo(corner), below, { x: 0, y: push })
  }

  return withNotesFollowing(file, makeRoom(file, arranged(), [index]))
}
