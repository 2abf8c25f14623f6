// A sync block straight after a form runs while the submitter waits, and can hand the form back to them.

import type { JsonObject } from '../value'
import { DEFAULT_PORT, type WorkflowEdge } from '../workflow/file'
import { announceInput } from './amend'
import type { Frame, Place } from './frames'
import { dropTasks, endStep, endWorkflow } from './lifecycle'
import { depart, undo } from './paths'
import { isGuarded, type Path, type StepError } from './state'
import { closedBy, recordAnswer } from './tasks/asking'
import type { Turn } from './turn'

/** The edges to those blocks. One that also waits for other paths does not come straight after. */
export function edgesToGuards({ frame: { plan }, step }: Place): WorkflowEdge[] {
  const { graph } = plan
  const isGuard = (edge: WorkflowEdge): boolean =>
    graph.containerKind(edge.to) === 'sync' && !graph.joins.has(edge.to) && !graph.isSendBack(edge)
  return graph.outgoing(step.node, DEFAULT_PORT).filter(isGuard)
}

export function startGuards({ frame, step }: Place, edges: WorkflowEdge[]): void {
  for (const { to } of edges) frame.scope.queue.push({ node: to, lanes: step.lanes, guards: step.number })
}

/** Whether another block has yet to pass the same form. Until then, nothing may come of this one. */
export function hasBusyPeer({ frame: { scope }, step }: Place): boolean {
  const isPeer = (other: Path): boolean => step.guards !== undefined && other.guards === step.guards && other !== step
  return scope.queue.some(isPeer) || scope.steps.some((other) => isPeer(other) && other.status === 'running')
}

/** The block no longer stands in its form's way. */
export function dismissGuard(turn: Turn, { frame, step }: Place): void {
  const { guards } = step
  if (!guards) return
  step.guards = undefined
  turn.agenda.add(frame)
  for (const peer of turn.frames()) if (peer.parent?.step.guards === guards) turn.agenda.add(peer)
  acceptSubmissions(turn, frame)
}

/** Ends each Input whose answer has nothing left to pass. */
function acceptSubmissions(turn: Turn, frame: Frame): void {
  const { scope } = frame
  for (const step of scope.steps) {
    if (!step.submission || isGuarded(scope, step.number)) continue
    const place = { frame, step }
    const { task, answer } = step.submission
    const departure = { ports: [DEFAULT_PORT], output: scope.outputs[step.node] }
    recordAnswer(turn, step, task, answer, departure.output as JsonObject)
    announceInput(turn, frame, step.node)
    dropTasks(turn, step, closedBy(answer))
    endStep(turn, place, { status: 'completed', ...departure })
    depart(turn, place, { ...departure, except: edgesToGuards(place) })
  }
}

/** A new request fails. An Input's task stays open, as if it had not been answered. */
export function refuseSubmission(turn: Turn, guard: Place, error: StepError): void {
  const { frame, step } = guard
  const form = frame.scope.steps.find(({ number }) => number === step.guards)
  endStep(turn, guard, { status: 'failed', error })
  if (!form?.submission) {
    endWorkflow(turn, frame, { status: 'failed', error, isRefusal: true }, error.message)
    return
  }

  const afterForm = new Set(frame.plan.graph.downstream(form.node))
  afterForm.delete(form.node)
  undo(turn, frame, afterForm, error.message)
  const { [form.node]: _refused, ...outputs } = frame.scope.outputs
  frame.scope.outputs = outputs
  frame.scope.input = form.submission.inputBefore ?? frame.scope.input
  turn.emit({ type: 'task_refused', task: form.submission.task, error })
  form.submission = undefined
}
