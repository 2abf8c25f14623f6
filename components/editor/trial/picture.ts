// What the runs of a test say of each node and edge, worked out once for all who draw them.
import type { Rehearsal } from '@/lib/trial/rehearse'
import type { TracedStep } from '@/lib/trial/trace'
import { keyOf } from '@/lib/workflow/keys'
import type { TrialState } from './trial'

export interface Visits {
  run: Rehearsal
  steps: TracedStep[]
  /** The one that was picked, or else one that needs attention, or else the last. */
  shown: TracedStep
}

export interface Picture {
  /** By the node's key. */
  visits: ReadonlyMap<string, Visits>
  /** The ports that were left by, as `node key:port key`. */
  exits: ReadonlySet<string>
}

const pictures = new WeakMap<TrialState, Picture>()

export function pictureOf(state: TrialState): Picture {
  const picture = pictures.get(state) ?? draw(state)
  pictures.set(state, picture)
  return picture
}

function draw({ run, solos, chosenKey }: TrialState): Picture {
  const visits = new Map<string, Visits>()
  for (const each of [run, ...[...solos.values()].map((solo) => solo.run)]) {
    if (!each) continue
    const byNode = new Map<string, TracedStep[]>()
    for (const step of each.steps) {
      if (!step.within && !byNode.get(step.node)?.push(step)) byNode.set(step.node, [step])
    }
    for (const [node, steps] of byNode) visits.set(keyOf(node), { run: each, steps, shown: pick(steps, chosenKey) })
  }
  const own = run?.steps.filter(({ within }) => !within) ?? []
  const parents = new Set(own.map(({ parent }) => parent))
  const exits = own.flatMap(({ node, number, ports }) =>
    [...ports, ...(parents.has(number) ? ['body'] : [])].map((port) => `${keyOf(node)}:${keyOf(port)}`),
  )
  return { visits, exits: new Set(exits) }
}

function pick(steps: TracedStep[], chosenKey: string | null): TracedStep {
  const scope = chosenKey?.slice(0, chosenKey.lastIndexOf(':') + 1)
  return (
    steps.find(({ key }) => key === chosenKey) ??
    // The other nodes of a loop show the same iteration as the one that was picked.
    (scope ? steps.findLast(({ key }) => key.startsWith(scope)) : undefined) ??
    steps.find(({ status }) => status === 'blocked' || status === 'waiting' || status === 'running') ??
    (steps.at(-1) as TracedStep)
  )
}
