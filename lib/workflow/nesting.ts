import { kindOf } from '../nodes/registry'
import type { WorkflowNode } from './file'

/** The index of a container, or undefined for the open canvas. */
export type Level = number | undefined

export function isContainer({ kind }: Pick<WorkflowNode, 'kind'>): boolean {
  return kindOf(kind)?.container !== undefined
}

/**
 * Which node is drawn inside which, by index. It is a tree for any draft: a node whose parent is missing, is no
 * container, or leads back to the node, stands on the open canvas.
 */
export class Nesting {
  /** Every node, each container before its content. */
  readonly outsideIn: readonly number[]
  readonly #parents: Level[]
  readonly #members = new Map<Level, number[]>()
  readonly #depths: number[] = []

  constructor(nodes: readonly Pick<WorkflowNode, 'id' | 'kind' | 'parent'>[]) {
    const containers = new Map<string | undefined, number>()
    for (const [index, node] of nodes.entries()) {
      if (isContainer(node) && !containers.has(node.id)) containers.set(node.id, index)
    }
    this.#parents = withoutCircles(nodes.map(({ parent }) => containers.get(parent)))
    for (const [index, parent] of this.#parents.entries()) {
      if (!this.#members.get(parent)?.push(index)) this.#members.set(parent, [index])
    }
    this.outsideIn = this.withContent(this.membersOf(undefined))
    for (const index of this.outsideIn) this.#depths[index] = this.depthIn(this.parentOf(index))
  }

  parentOf(index: number): Level {
    return this.#parents[index]
  }

  /** The nodes that stand directly in a level. */
  membersOf(level: Level): readonly number[] {
    return this.#members.get(level) ?? []
  }

  /** How many containers are around the node. */
  depthOf(index: number): number {
    return this.#depths[index] ?? 0
  }

  /** How many containers are around the members of a level. */
  depthIn(level: Level): number {
    return level === undefined ? 0 : this.depthOf(level) + 1
  }

  /** The level's own container and those around it, innermost first. */
  outwardFrom(level: Level): number[] {
    const found: number[] = []
    for (let next = level; next !== undefined; next = this.parentOf(next)) found.push(next)
    return found
  }

  /** The nodes and all that is inside them, at any depth. */
  withContent(indexes: Iterable<number>): number[] {
    const found = new Set(indexes)
    for (const index of found) for (const member of this.membersOf(index)) found.add(member)
    return [...found]
  }

  /** Those of the nodes that are inside none of the others. */
  outermost(indexes: readonly number[]): number[] {
    const inner = new Set(this.withContent(indexes.flatMap((index) => this.membersOf(index))))
    return indexes.filter((index) => !inner.has(index))
  }
}

function withoutCircles(parents: Level[]): Level[] {
  const reachedFrom = new Map<number, number>()
  const circling = new Set<number>()
  for (const start of parents.keys()) {
    let next: Level = start
    for (; next !== undefined && !reachedFrom.has(next); next = parents[next]) reachedFrom.set(next, start)
    if (next === undefined || reachedFrom.get(next) !== start) continue
    for (; next !== undefined && !circling.has(next); next = parents[next]) circling.add(next)
  }
  return parents.map((parent, index) => (circling.has(index) ? undefined : parent))
}
