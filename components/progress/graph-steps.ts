// Chooses the steps that one workflow's graph shows.
import type { StepView } from '@/lib/server/services/requests/views'
import { type Entry, isCall, type Scope, tryOf } from './entries'

type Visit = Pick<StepView, 'node' | 'status' | 'ports' | 'iterations'>

export interface GraphSteps {
  /** For each node, oldest first. */
  visits: Visit[]
  /** By node, the step that it stands for. */
  entries: Map<string, Entry>
}

/** A container shows the inside of one of its steps: the one among `chosen`, or else its latest. */
export function graphStepsOf(workflow: Scope, chosen: Entry[]): GraphSteps {
  const visits: Visit[] = []
  const entries = new Map<string, Entry>()

  function gather(scope: Scope): void {
    for (const { count, node, status, ports } of scope.earlier) {
      const visit = { node, status, ports, iterations: null }
      for (let made = 0; made < count; made++) visits.push(visit)
    }
    const lastTry = Math.max(...scope.entries.map(tryOf))
    const present = scope.entries.filter((entry) => tryOf(entry) === lastTry)
    const byNode = new Map<string, Entry>()
    for (const entry of [...present, ...present.filter((other) => chosen.includes(other))])
      byNode.set(entry.step.node, entry)

    for (const { step } of present) {
      // The count of a loop has to be that of the step whose iteration is shown.
      visits.push({ ...step, iterations: byNode.get(step.node)?.step.iterations ?? null })
    }
    for (const [node, entry] of byNode) {
      entries.set(node, entry)
      if (!isCall(entry.step)) gather(entry.inside)
    }
  }

  gather(workflow)
  return { visits, entries }
}
