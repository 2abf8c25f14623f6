import { freeName } from '../edits'
import type { WorkflowFile, WorkflowNode } from '../file'
import { rewriteReads } from '../rename-reads'
import { type Fragment, wordsBeside } from './fragment'

interface Renewed extends Fragment {
  /** The nodes whose reads could not all be rewritten, as when a setting does not parse. */
  unsure: WorkflowNode[]
}

/** Leaves room in an id or a name for the number that is put after it. */
const LONGEST_STEM = { id: 56, name: 190 }

/** An id that the workflow does not have yet is kept, so what read a node before it was cut reads it again. */
export function withNewIds(file: WorkflowFile, part: Fragment, standIns: ReadonlyMap<string, string>): Renewed {
  const inUse = new Set([
    ...file.nodes.flatMap(({ id, parent }) => [id, parent ?? id]),
    ...file.edges.flatMap(({ from, to }) => [from, to]),
  ])
  // Nor may a new id catch a read of a node that was not copied.
  const avoided = new Set([...inUse, ...part.nodes.map(({ id }) => id), ...wordsBeside('steps', part.nodes)])
  const names = new Set(file.nodes.map(({ name }) => name))
  const newIds = new Map<string, string>()

  const renamed = part.nodes.map((node) => {
    const id = inUse.has(node.id) ? nextFree(node.id.slice(0, LONGEST_STEM.id), '_', avoided) : node.id
    inUse.add(id)
    avoided.add(id)
    if (!newIds.has(node.id)) newIds.set(node.id, id)
    if (!node.name || !names.has(node.name)) return { ...node, id }
    const name = nextFree(node.name.slice(0, LONGEST_STEM.name), ' ', names)
    names.add(name)
    return { ...node, id, name }
  })

  const renames = [...standIns, ...newIds]
    .filter(([old, id]) => old !== id)
    .flatMap(([old, to]) => ['steps', 'callbacks'].map((root) => ({ path: [root, old], to })))
  const follow = (id: string): string => newIds.get(id) ?? id
  const noteIds = file.notes?.map(({ id }) => id) ?? []
  const rewritten = renamed.map((node) =>
    rewriteReads(node.parent === undefined ? node : { ...node, parent: follow(node.parent) }, renames),
  )
  return {
    ...part,
    nodes: rewritten.map(({ node }) => node),
    unsure: rewritten.flatMap(({ node, leftovers }) => (leftovers.length > 0 ? node : [])),
    edges: part.edges.map((edge) => ({ ...edge, from: follow(edge.from), to: follow(edge.to) })),
    notes: part.notes?.map((note) => {
      const id = freeName('note', noteIds)
      noteIds.push(id)
      return { ...note, id }
    }),
  }
}

/** The copy of `check_2` is `check_3`, and not `check_2_2`. */
function nextFree(text: string, separator: '_' | ' ', taken: ReadonlySet<string | undefined>): string {
  const stem = text.replace(new RegExp(`${separator}\\d{1,3}$`), '')
  let count = 2
  while (taken.has(stem + separator + count)) count++
  return stem + separator + count
}
