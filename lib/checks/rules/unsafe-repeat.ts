import { action, isRepeatable } from '../../nodes/kinds/action'
import type { Rule } from '../rule'

export const unsafeRepeat: Rule = {
  code: 'unsafe_repeat',
  severity: 'warning',
  *find(draft) {
    const { graph } = draft
    const sendBacks = graph.edges.filter((edge) => graph.isSendBack(edge))
    for (const { id, config } of draft.nodesOf(action)) {
      if (isRepeatable(config)) continue
      const isInCycle = sendBacks.some(({ from, to }) => graph.downstream(to).has(id) && graph.downstream(id).has(from))
      if (!isInCycle) continue
      const risk = `${draft.quote(id)} sends a ${config.method} on every pass of a cycle`
      yield {
        node: id,
        setting: 'repeatable',
        message: `${risk}. Move it after the cycle, or mark it as safe to repeat.`,
      }
    }
  },
}
