import type { RequestFacts } from '../nodes/request-facts'
import type { Plan } from '../workflow/plan'
import { initialState } from './advance'
import { openStep } from './lifecycle'
import type { Advanced, Installation, StepData } from './messages'
import { newScope } from './state'
import { Turn } from './turn'

/** A request that stands right before a node and holds this data, so that the node can be tried by itself. */
export function enterAt(
  plan: Plan,
  node: string,
  facts: RequestFacts,
  { input, vars, steps, item = null, index = 0 }: StepData,
  installation: Installation,
): Advanced {
  const turn = new Turn(plan, initialState(plan, facts, input), Date.parse(facts.startedAt), installation)
  let frame = turn.root
  Object.assign(frame.scope, { vars, outputs: steps, queue: [] })

  const loops = plan.graph.containersOf(node).filter((id) => plan.graph.containerKind(id) === 'loop')
  for (const loop of loops.toReversed()) {
    const place = openStep(turn, frame, { node: loop, lanes: {} })
    const started = index + 1
    const items = plan.node(loop).kindName === 'for_each' ? Array(started).fill(item) : null
    place.step.loop = { items, started, maxIterations: started, countedFrom: 0, results: [], resultsSize: 0 }
    frame = turn.addScope(place, newScope({ iteration: index }))
  }
  frame.scope.queue.push({ node, lanes: {} })
  return { state: turn.state, events: turn.events, effects: [] }
}
