import { callback } from '../../nodes/kinds/callback'
import type { Rule } from '../rule'

export const callbackUnknown: Rule = {
  code: 'callback_unknown',
  severity: 'warning',
  *find(draft) {
    const { graph } = draft
    for (const { id } of draft.nodesOf(callback)) {
      const readers = draft.formulas
        .filter(({ references }) => references.some(({ root, path }) => root === 'callbacks' && (path[0] ?? id) === id))
        .map(({ node }) => node)
      const isLeftOutOfCycle = graph.edges.some((edge) => {
        const redone = graph.isSendBack(edge) ? graph.downstream(edge.to) : undefined
        return redone?.has(id) && graph.downstream(id).has(edge.from) && !readers.some((node) => redone.has(node))
      })
      if (readers.length > 0 && !isLeftOutOfCycle) continue

      const risk =
        readers.length === 0
          ? `No node hands out the URL of ${draft.quote(id)}`
          : `${draft.quote(id)} has a new URL on every pass of its cycle, and no node there hands it out`
      yield { node: id, message: `${risk}, so nobody could answer it. Send callbacks.${id} in an Action before it.` }
    }
  },
}
