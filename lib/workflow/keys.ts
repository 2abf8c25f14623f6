// A draft may hold one id or one edge twice. Keys tell such twins apart, and are safe to put in a CSS selector.
import type { WorkflowEdge } from './file'

/** For a well-formed id this is the id itself. Of two nodes with one id, it is the key of the first. */
export function keyOf(id: string): string {
  return id.replace(/[^\w-]/g, (character) => `%${character.charCodeAt(0).toString(16)}.`)
}

export function nodeKeys(nodes: readonly { id: string }[]): string[] {
  return numberRepeats(nodes.map(({ id }) => keyOf(id)))
}

export function edgeKeys(edges: readonly WorkflowEdge[]): string[] {
  return numberRepeats(edges.map(({ from, port, to }) => `${keyOf(from)}:${keyOf(port)}:${keyOf(to)}`))
}

function numberRepeats(keys: string[]): string[] {
  const counts = new Map<string, number>()
  return keys.map((key) => {
    const count = (counts.get(key) ?? 0) + 1
    counts.set(key, count)
    return count === 1 ? key : `${key}~${count}`
  })
}
