import { action, isRepeatable, methodOf } from '../../nodes/kinds/action'
import { isQueryRepeatable, query } from '../../nodes/kinds/query'
import type { Draft } from '../draft'
import type { Rule } from '../rule'

export const unsafeRepeat: Rule = {
  code: 'unsafe_repeat',
  severity: 'warning',
  *find(draft) {
    const { operations } = draft.catalog
    const actions = draft.nodesOf(action).filter(({ config }) => !isRepeatable(config, operations))
    const queries = draft.nodesOf(query).filter(({ config }) => !isQueryRepeatable(config))
    const unsafe = [
      ...actions.map(({ id, config }) => ({ id, deed: `sends its ${methodOf(config, operations)}` })),
      ...queries.map(({ id }) => ({ id, deed: 'runs its statement' })),
    ]
    for (const { id, deed } of unsafe) {
      const when = whenRepeated(draft, id)
      if (!when) continue
      const risk = `${draft.quote(id)} ${deed} again ${when}`
      yield { node: id, setting: 'repeatable', message: `${risk}. Move it after that, or mark it as safe to repeat.` }
    }
  },
}

function whenRepeated(draft: Draft, id: string): string | undefined {
  const { graph } = draft
  const block = draft.syncBlockAround(id)
  if (block !== undefined) return `whenever the sync block ${draft.quote(block)} is tried again`

  const places = [id, ...graph.containersOf(id)]
  const isInCycle = graph.edges.some(
    (edge) =>
      graph.isSendBack(edge) &&
      places.some((place) => graph.downstream(edge.to).has(place) && graph.downstream(place).has(edge.from)),
  )
  return isInCycle ? 'on every pass of a cycle' : undefined
}
