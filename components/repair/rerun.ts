// What a fork may run, worked out from the drawing of its workflow.
import { kindOf } from '@/lib/nodes/registry'
import type { ForkPreview } from '@/lib/server/services/requests/fork'
import type { Outline } from '@/lib/workflow/outline'

type Node = Outline['nodes'][number]

/** By name. `calls` are those, at any depth, that reach outside or run a workflow that may. */
export function rerunOf(
  { nodes, edges }: Outline,
  { from, carried }: Pick<ForkPreview, 'from' | 'carried'>,
  started: string[],
): { steps: string[]; calls: string[] } {
  // Steps are carried by name, so of two with one name neither counts as safe.
  const byName = Map.groupBy(nodes, ({ name }) => name)
  const carriedNames = new Set(carried)
  const isCarried = ({ name }: Node): boolean => carriedNames.has(name) && byName.get(name)?.length === 1
  const carriedIds = new Set(nodes.filter(isCarried).map(({ id }) => id))

  const outgoing = Map.groupBy(edges, (edge) => edge.from)
  const children = Map.groupBy(nodes, ({ parent }) => parent)
  const reached = new Set([from.node, ...started.filter((id) => !carriedIds.has(id))])
  for (const id of reached) {
    const next = [...(outgoing.get(id) ?? []).map(({ to }) => to), ...(children.get(id) ?? []).map((node) => node.id)]
    for (const other of next) if (!carriedIds.has(other)) reached.add(other)
  }

  const again = nodes.filter(({ id }) => reached.has(id))
  return {
    steps: again.filter(({ parent }) => !parent).map(({ name }) => name),
    calls: again.filter(({ kind }) => kindOf(kind)?.actsOutside || kind === 'subworkflow').map(({ name }) => name),
  }
}
