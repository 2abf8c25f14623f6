// Two runs can take the same steps and still differ in what waits for what, such as a payment for its approval.
import { kindOf } from '../nodes/registry'
import type { Plan } from '../workflow/plan'
import type { TracedStep } from './trace'

/** The nodes of a run that people or services notice, each with those of them that it comes after. */
export type Order = { node: string; after: string[] }[]

export function facesOutward(kindName: string): boolean {
  const kind = kindOf(kindName)
  return kind?.waits === true || kind?.actsOutside === true
}

/** It goes by the graph and not by timing, so paths that run side by side have no order. */
export function orderOf(steps: TracedStep[], { graph }: Plan): Order {
  const noticed = steps.filter(({ kind, within }) => !within && (facesOutward(kind) || kind === 'subworkflow'))
  const nodes = [...new Set(noticed.map(({ node }) => node))]
  const precedes = (earlier: string, later: string): boolean => {
    const ownContainers = graph.containersOf(earlier).filter((id) => !graph.containersOf(later).includes(id))
    return graph.upstream(later).has(ownContainers.at(-1) ?? earlier)
  }
  return nodes.map((node) => ({ node, after: nodes.filter((other) => precedes(other, node)) }))
}

export function findReordering(
  expected: Order,
  steps: TracedStep[],
  plan: Plan,
): { node: string; message: string } | undefined {
  const before = new Map(expected.map(({ node, after }) => [node, new Set(after)]))
  const actual = orderOf(steps, plan)
  const ran = new Set(actual.map(({ node }) => node))
  const quote = (id: string): string => `"${plan.node(id).name}"`

  for (const { node, after } of actual) {
    const awaited = before.get(node)
    if (!awaited) continue
    const now = new Set(after)
    const lost = [...awaited].find((other) => ran.has(other) && !now.has(other))
    if (lost) return { node, message: `${quote(node)} no longer waits for ${quote(lost)}.` }
    const gained = after.find((other) => before.has(other) && !awaited.has(other))
    if (gained) return { node, message: `${quote(node)} now waits for ${quote(gained)}.` }
  }
  return undefined
}
