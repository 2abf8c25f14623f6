// Lining up what is being dragged with its neighbours.
import { type Box, gapBetween, type Point } from './shape'

export interface Guide {
  from: Point
  to: Point
}

export interface Alignment {
  /** How far the box has to move to be in line. */
  shift: Point
  guides: Guide[]
}

type Axis = 'x' | 'y'

const lengthAlong = { x: 'width', y: 'height' } as const

/** Edges pair with edges and middles with middles. The middle comes first, so it wins among boxes of one size. */
function marksOf(box: Box, axis: Axis): number[] {
  const length = box[lengthAlong[axis]]
  return [box[axis] + length / 2, box[axis], box[axis] + length]
}

function nearestLine(
  box: Box,
  neighbours: Box[],
  axis: Axis,
  reach: number,
): { shift: number; at: number; other: Box } | undefined {
  const own = marksOf(box, axis)
  const lines = neighbours.flatMap((other) =>
    marksOf(other, axis).map((at, mark) => ({ shift: at - (own[mark] as number), at, other })),
  )
  return lines
    .filter(({ shift }) => Math.abs(shift) <= reach)
    .sort(
      (one, two) =>
        Math.abs(one.shift) - Math.abs(two.shift) || gapBetween(box, one.other) - gapBetween(box, two.other),
    )[0]
}

/** Finds the lines of neighbours that are within `reach` of the box's own. */
export function align(box: Box, neighbours: Box[], reach: number): Alignment {
  const [column, row] = [nearestLine(box, neighbours, 'x', reach), nearestLine(box, neighbours, 'y', reach)]
  const shift = { x: column?.shift ?? 0, y: row?.shift ?? 0 }
  const moved = { ...box, x: box.x + shift.x, y: box.y + shift.y }
  const span = (other: Box, axis: Axis): [number, number] => {
    const marks = [...marksOf(moved, axis), ...marksOf(other, axis)]
    return [Math.min(...marks), Math.max(...marks)]
  }

  const guides: Guide[] = []
  if (column) {
    const [top, bottom] = span(column.other, 'y')
    guides.push({ from: { x: column.at, y: top }, to: { x: column.at, y: bottom } })
  }
  if (row) {
    const [left, right] = span(row.other, 'x')
    guides.push({ from: { x: left, y: row.at }, to: { x: right, y: row.at } })
  }
  return { shift, guides }
}
