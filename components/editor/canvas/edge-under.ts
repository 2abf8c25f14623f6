import type { Point } from '@/lib/workflow/shape'

/** In screen pixels. A line is thin, so the places beside a point count too. */
const SIDEWAYS = [0, -20, 20]

/** The key of the edge that is drawn at one of these points of the screen. */
export function edgeUnder(...points: Point[]): string | undefined {
  for (const { x, y } of points) {
    for (const offset of SIDEWAYS) {
      const edges = document.elementsFromPoint(x + offset, y).map((element) => element.closest('.react-flow__edge'))
      const key = edges.find(Boolean)?.getAttribute('data-id')
      if (key) return key
    }
  }
  return undefined
}
