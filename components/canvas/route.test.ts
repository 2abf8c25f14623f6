import { expect, test } from 'vitest'
import { Router } from './route'

const boxes = [0, 120, 240].map((y) => ({ x: 0, y, width: 240, height: 56 }))
const router = new Router(boxes)

test('an edge to the next row goes straight there', () => {
  expect(router.route({ x: 120, y: 56 }, { x: 120, y: 120 }).middle).toEqual({ x: 120, y: 88 })
})

test('an edge that skips a row, and one that goes back, pass beside the nodes on the nearer side', () => {
  expect(router.route({ x: 60, y: 56 }, { x: 120, y: 240 }).middle.x).toBeLessThan(0)
  expect(router.route({ x: 180, y: 296 }, { x: 120, y: 0 }).middle.x).toBeGreaterThan(240)
})
