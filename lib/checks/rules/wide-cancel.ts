import { merge } from '../../nodes/kinds/merge'
import { isUnhappyPort } from '../../nodes/ports'
import type { WorkflowEdge } from '../../workflow/file'
import type { Rule } from '../rule'

export const wideCancel: Rule = {
  code: 'wide_cancel',
  severity: 'warning',
  *find(draft) {
    const { graph } = draft
    for (const { id, config } of draft.nodesOf(merge)) {
      if (config.mode !== 'first' || !graph.joins.has(id)) continue
      const leadsElsewhere = (edge: WorkflowEdge): boolean =>
        !graph.leadsTo(edge, id) && !graph.isEntry(edge) && !graph.isSendBack(edge) && !isUnhappyPort(edge.port)

      // What dominates the Merge has ended before the race begins.
      const racers = [...graph.feeders(id)].filter((feeder) => !graph.dominators.dominates(feeder, id))
      for (const racer of racers) {
        const lost = graph.outgoing(racer).find(leadsElsewhere)
        if (!lost) continue
        const risk = `${draft.quote(id)} may cancel ${draft.quote(racer)}, and then ${draft.quote(lost.to)} never runs`
        yield { node: id, message: `${risk}. If it must run, move it out of the race.` }
      }
    }
  },
}
