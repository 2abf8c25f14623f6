import { end } from '../../nodes/kinds/end'
import type { Draft } from '../draft'
import type { Rule } from '../rule'

export const rejectionWithoutEnd: Rule = {
  code: 'rejection_without_end',
  severity: 'warning',
  *find(draft) {
    // Inside a loop, a refusal is about one item and not the whole request.
    for (const { id } of draft.file.nodes.filter(({ parent }) => parent === undefined)) {
      const isRefusingEnd = (node: string): boolean =>
        (draft.configOf(node, end)?.status ?? 'completed') !== 'completed'
      if (missesEnd(draft, id, 'rejected', isRefusingEnd)) {
        const risk = `A request that ${draft.quote(id)} rejects would read as completed`
        yield { node: id, message: `${risk}. Finish its rejected path with an End whose status is rejected.` }
      }
      if (missesEnd(draft, id, 'timeout', (node) => draft.graph.nodes.get(node)?.kind === 'end')) {
        const risk = `A request in which ${draft.quote(id)} times out would read as completed`
        yield { node: id, message: `${risk}. Finish its timeout path with an End that says how it ended.` }
      }
    }
  },
}

/** Whether the port has a path, and it neither goes back nor reaches a fitting End. */
function missesEnd({ graph }: Draft, id: string, port: string, isFittingEnd: (node: string) => boolean): boolean {
  const settles = (node: string): boolean =>
    isFittingEnd(node) || graph.outgoing(node).some((edge) => graph.isSendBack(edge))
  const edges = graph.outgoing(id, port)
  return (
    edges.length > 0 && !edges.some((edge) => graph.isSendBack(edge) || [...graph.downstream(edge.to)].some(settles))
  )
}
