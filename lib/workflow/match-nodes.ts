import type { WorkflowNode } from './file'

export type NodeIdentity = Pick<WorkflowNode, 'id' | 'kind' | 'name' | 'position'>

const likenesses: ((node: NodeIdentity) => string | undefined)[] = [
  ({ name }) => name?.trim() || undefined,
  ({ position }) => position && `${position.x},${position.y}`,
]

/**
 * The nodes whose id has changed between two states of a workflow, from old id to new.
 * One that has gone and one that has come are the same if they alone share a kind and a name, or a kind and a place.
 */
export function findRenamedNodes(before: readonly NodeIdentity[], after: readonly NodeIdentity[]): Map<string, string> {
  const renamed = new Map<string, string>()
  let [gone, come] = [missingFrom(after, before), missingFrom(before, after)]
  for (const likeness of likenesses) {
    const newcomers = soleBearers(come, likeness)
    for (const [trait, { id }] of soleBearers(gone, likeness)) {
      const twin = newcomers.get(trait)
      if (twin) renamed.set(id, twin.id)
    }
    const taken = new Set(renamed.values())
    gone = gone.filter(({ id }) => !renamed.has(id))
    come = come.filter(({ id }) => !taken.has(id))
  }
  return renamed
}

function missingFrom(others: readonly NodeIdentity[], nodes: readonly NodeIdentity[]): NodeIdentity[] {
  const ids = new Set(others.map(({ id }) => id))
  return nodes.filter(({ id }) => !ids.has(id))
}

function soleBearers(nodes: NodeIdentity[], likeness: (typeof likenesses)[number]): Map<string, NodeIdentity> {
  const bearers = new Map<string, NodeIdentity>()
  const shared = new Set<string>()
  for (const node of nodes) {
    const value = likeness(node)
    if (value === undefined) continue
    const trait = `${node.kind} ${value}`
    if (bearers.has(trait)) shared.add(trait)
    bearers.set(trait, node)
  }
  for (const trait of shared) bearers.delete(trait)
  return bearers
}
