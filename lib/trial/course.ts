// The way that a run went, and where another run departs from it.
import type { RequestStatus, StepStatus } from '../engine'
import type { Json } from '../value'
import type { Plan } from '../workflow/plan'
import { facesOutward, type Order, orderOf } from './order'
import type { Rehearsal } from './rehearse'
import type { Renames } from './renames'
import { renameInKey } from './step-keys'
import type { TracedStep } from './trace'

export interface CourseStep
  extends Pick<TracedStep, 'key' | 'node' | 'name' | 'kind' | 'within' | 'status' | 'ports'> {}

export interface Course {
  steps: CourseStep[]
  status: RequestStatus
  isOverridden: boolean
  output: Json
  /** The ids of all nodes that its workflow had. */
  nodes: string[]
  order: Order
}

/** Where a run differs. The message holds no request data. */
export interface Difference {
  /** The node of the present workflow to look at. */
  node: string | null
  message: string
}

export function courseOf({ steps, status, closing, recording }: Rehearsal, plan: Plan): Course {
  return {
    steps: steps.map(({ key, node, name, kind, within, status, ports }) => ({
      key,
      node,
      name,
      kind,
      within,
      status,
      ports,
    })),
    status,
    isOverridden: closing?.override !== undefined,
    output: closing?.output ?? null,
    nodes: recording.nodes.map(({ id }) => id),
    order: orderOf(steps, plan),
  }
}

export function renameInCourse(course: Course, { nodes: renamed, ports }: Renames): Course {
  const idOf = (id: string): string => renamed.get(id) ?? id
  const steps = course.steps.map((step) => ({
    ...step,
    key: renameInKey(step.key, renamed),
    node: step.within ? step.node : idOf(step.node),
    ports: step.within ? step.ports : step.ports.map((port) => ports.get(idOf(step.node))?.get(port) ?? port),
  }))
  const order = course.order.map(({ node, after }) => ({ node: idOf(node), after: after.map(idOf) }))
  return { ...course, steps, order, nodes: course.nodes.map(idOf) }
}

const SETTLED: StepStatus[] = ['completed', 'failed', 'skipped', 'blocked']

/** Whether the step came out one way or another by itself. */
export function isSettled({ status }: CourseStep): boolean {
  return SETTLED.includes(status)
}

export function isSameOutcome(left: CourseStep, right: CourseStep): boolean {
  return left.status === right.status && left.ports.join('\n') === right.ports.join('\n')
}

/** The first thing that a run did and `expected` did not. It holds however the run would have gone on. */
export function findTurn(expected: Course, run: Rehearsal, plan: Plan): Difference | undefined {
  const before = new Map(expected.steps.map((step) => [step.key, step]))
  const known = new Set(expected.nodes)
  let first: { order: number; describe(): Difference } | undefined

  for (const step of run.steps) {
    const old = before.get(step.key)
    if (!old && counts(step, known.has(step.node)) && step.began < (first?.order ?? Infinity)) {
      first = { order: step.began, describe: () => describeArrival(step, run, plan) }
    } else if (isSettled(step) && step.changed < (first?.order ?? Infinity) && differs(step, old)) {
      first = { order: step.changed, describe: () => describeOutcome(step, old, run) }
    }
  }
  return first?.describe()
}

function differs(step: TracedStep, old: CourseStep | undefined): boolean {
  return old ? !isSameOutcome(old, step) : step.status !== 'completed'
}

/** The first thing that `expected` did and a run did not, or else that it ended otherwise. */
export function findOmission(expected: Course, run: Rehearsal, plan: Plan): Difference | undefined {
  const now = new Map(run.steps.map((step) => [step.key, step]))
  const isPresent = (step: CourseStep): boolean => !step.within && plan.graph.nodes.has(step.node)
  const missed = expected.steps.find((old) => {
    const step = now.get(old.key)
    return step ? isSettled(old) && !isSettled(step) : counts(old, isPresent(old))
  })
  if (missed) {
    const verb = now.has(missed.key) ? 'finishes' : 'reaches'
    return { node: isPresent(missed) ? missed.node : null, message: `It no longer ${verb} "${missed.name}".` }
  }

  const [was, is] = [expected, { status: run.status, isOverridden: run.closing?.override !== undefined }].map(endingOf)
  const last = run.steps.at(-1)
  return was === is
    ? undefined
    : { node: last ? nodeAround(last, run) : null, message: `It is ${is}, where it was ${was}.` }
}

/** A node that was added or removed changes no path if it only works on data. */
function counts({ kind, within }: CourseStep, isInBoth: boolean): boolean {
  return (isInBoth && !within) || facesOutward(kind)
}

function endingOf({ status, isOverridden }: Pick<Course, 'status' | 'isOverridden'>): string {
  if (isOverridden) return 'stopped by loop protection'
  return status === 'running' ? 'still open' : status
}

function describeArrival(step: TracedStep, run: Rehearsal, plan: Plan): Difference {
  const ways = step.within ? [] : plan.graph.incoming(step.node)
  const cause = run.steps.findLast(
    ({ node, within, ports, changed }) =>
      !within && changed < step.began && ways.some(({ from, port }) => from === node && ports.includes(port)),
  )
  if (!cause) return { node: nodeAround(step, run), message: `It also reaches "${step.name}".` }
  const port = cause.ports.includes('out') ? '' : ` by ${cause.ports.join(' and ')}`
  return {
    node: cause.node,
    message: `From "${cause.name}" it goes${port} to "${step.name}", where it did not go before.`,
  }
}

function describeOutcome(step: TracedStep, old: CourseStep | undefined, run: Rehearsal): Difference {
  const contrast = old ? `, where it ${outcomeOf(old).past}` : ''
  const cause = step.error ? ` ${step.error.message.replace(/\.?$/, '.')}` : ''
  return { node: nodeAround(step, run), message: `"${step.name}" ${outcomeOf(step).present}${contrast}.${cause}` }
}

function outcomeOf({ status, ports }: CourseStep): { present: string; past: string } {
  if (status === 'failed') return { present: 'fails', past: 'failed' }
  if (status === 'running' || status === 'waiting') return { present: 'waits', past: 'was still waiting' }
  if (status !== 'completed') return { present: `is ${status}`, past: `was ${status}` }
  if (ports.length === 0 || ports.includes('out')) return { present: 'succeeds', past: 'succeeded' }
  return { present: `leaves by ${ports.join(' and ')}`, past: `left by ${ports.join(' and ')}` }
}

/** Its own node or, inside a sub-workflow, the node that called that. */
export function nodeAround(step: TracedStep, run: Pick<Rehearsal, 'steps'>): string {
  const parent = step.within ? run.steps.find(({ number }) => number === step.parent) : undefined
  return parent ? nodeAround(parent, run) : step.node
}
