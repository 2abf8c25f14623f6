// Puts each node's remarks on one note, as near to it as the cards and edges allow.
import { limits } from '../limits'
import type { CanvasNote, WorkflowFile } from '../workflow/file'
import { NOTE, SMALLEST_NOTE } from '../workflow/notes'
import { boxesOf } from '../workflow/placement'
import { type Box, boundsOf, GRID, overlaps, type Size, snap } from '../workflow/shape'
import { clip } from './names'

const TEXT = { lineHeight: 20, padding: 28, letterWidth: 7.2 }
const GAP = 3 * GRID
/** An edge that goes back runs this far out from the cards that it passes. */
const LANE = 56

/** `remarks` are by node, and under null those on the workflow as a whole. */
export function notesFor(file: WorkflowFile, remarks: ReadonlyMap<string | null, string[]>): CanvasNote[] {
  const boxes = boxesOf(file)
  const boxOf = new Map(file.nodes.map(({ id }, index) => [id, boxes[index] as Box]))
  const taken = [
    ...boxes,
    ...file.edges.map(({ from, to }) => spaceOfEdge(boxOf.get(from) as Box, boxOf.get(to) as Box)),
  ]
  const whole = boundsOf(boxes)

  const texts = [null, ...boxOf.keys()].flatMap((node) => {
    const text = [...new Set(remarks.get(node))].join('\n\n')
    return text ? { node, text } : []
  })
  return withinLimit(texts, file).map(({ node, text }, index) => {
    const size = sizeFor(text)
    const anchor = node === null ? undefined : boxOf.get(node)
    const box = anchor ? beside(anchor, size, taken) : { ...size, x: whole.x - size.width - 2 * LANE, y: whole.y }
    taken.push(box)
    return { id: `note_${index + 1}`, text: clip(text, limits.commentLength), position: { x: box.x, y: box.y }, size }
  })
}

interface Remark {
  node: string | null
  text: string
}

/** Where there are more than a workflow can hold, neighbours share a note. */
function withinLimit(remarks: Remark[], { nodes }: WorkflowFile): Remark[] {
  const share = Math.ceil(remarks.length / limits.notesPerWorkflow)
  if (share <= 1) return remarks
  const names = new Map<string | null, string | undefined>(nodes.map(({ id, name }) => [id, name]))
  return Array.from({ length: Math.ceil(remarks.length / share) }, (_, index) => {
    const group = remarks.slice(index * share, (index + 1) * share)
    const parts = group.map(({ node, text }) => (node === null ? text : `${names.get(node)}: ${text}`))
    return { node: group[0]?.node ?? null, text: parts.join('\n\n') }
  })
}

function sizeFor(text: string): Size {
  const width = text.length > 400 ? 1.5 * NOTE.width : NOTE.width
  const perLine = (width - TEXT.padding) / TEXT.letterWidth
  const lines = clip(text, limits.commentLength)
    .split('\n')
    .reduce((sum, line) => sum + Math.max(1, Math.ceil(line.length / perLine)), 0)
  return { width, height: Math.max(SMALLEST_NOTE.height, snap(lines * TEXT.lineHeight + TEXT.padding)) }
}

function spaceOfEdge(from: Box, to: Box): Box {
  const { x, y, width, height } = boundsOf([from, to])
  if (to.y <= from.y) return { x: x - LANE, y, width: width + 2 * LANE, height }
  const [start, end] = [from.x + from.width / 2, to.x + to.width / 2]
  const top = from.y + from.height + GAP
  return { x: Math.min(start, end), y: top, width: Math.abs(start - end), height: to.y - top - GAP }
}

function beside(anchor: Box, size: Size, taken: Box[]): Box {
  const inBand = taken.filter(({ y, height }) => y < anchor.y + size.height + GRID && anchor.y < y + height + GRID)
  const right = { ...size, x: anchor.x + anchor.width + GAP, y: anchor.y }
  const left = { ...size, x: anchor.x - size.width - GAP, y: anchor.y }
  for (const box of inBand.sort((one, other) => one.x - other.x)) {
    if (overlaps(box, right, GRID)) right.x = snap(box.x + box.width + GAP)
  }
  for (const box of inBand.sort((one, other) => other.x + other.width - one.x - one.width)) {
    if (overlaps(box, left, GRID)) left.x = snap(box.x - size.width - GAP)
  }
  return right.x - anchor.x - anchor.width <= anchor.x - left.x - size.width ? right : left
}
