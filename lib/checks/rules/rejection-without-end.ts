import type { Rule } from '../rule'

export const rejectionWithoutEnd: Rule = {
  code: 'rejection_without_end',
  severity: 'warning',
  *find(draft) {
    const { graph } = draft
    const endsOrGoesBack = (id: string): boolean =>
      graph.nodes.get(id)?.kind === 'end' || graph.outgoing(id).some((edge) => graph.isSendBack(edge))

    for (const id of graph.nodes.keys()) {
      const edges = graph.outgoing(id, 'rejected')
      const isHandled = edges.some(
        (edge) => graph.isSendBack(edge) || [...graph.downstream(edge.to)].some(endsOrGoesBack),
      )
      if (edges.length === 0 || isHandled) continue
      const risk = `The rejected path of ${draft.quote(id)} reaches no End, so a rejected request would read as completed`
      yield { node: id, message: `${risk}. Finish the path with an End whose status is rejected.` }
    }
  },
}
