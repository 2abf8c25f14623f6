import type { Rule } from '../rule'

export const tangledCycle: Rule = {
  code: 'tangled_cycle',
  severity: 'error',
  *find(draft) {
    const { graph } = draft
    for (const id of graph.dominators.order) {
      // An edge that leads to an earlier node closes a cycle. Unless it is a send-back, there is another way in.
      for (const edge of graph.outgoing(id)) {
        const leadsBack = (graph.dominators.rankOf(edge.to) ?? 0) < (graph.dominators.rankOf(id) ?? 0)
        if (!leadsBack || graph.isSendBack(edge)) continue
        const cycle = `The cycle through ${draft.quote(id)} and ${draft.quote(edge.to)}`
        yield { node: id, message: `${cycle} has two ways in. Lead every path into it through the same node.` }
      }

      for (const edges of draft.edgesTakenTogether(id)) {
        const sendBack = edges.find((edge) => graph.isSendBack(edge))
        if (!sendBack || edges.length === 1) continue
        const clash = `${draft.quote(id)} can go back to ${draft.quote(sendBack.to)} and take another edge at once`
        yield { node: id, message: `${clash}. Make the way back the only edge that is taken.` }
      }
    }
  },
}
