// Asks a node's kind what its step does next, and does it.
import { StepFailure } from '../nodes/failure'
import { type Leave, leave, type Outcome, type StepContext } from '../nodes/kind'
import { DEFAULT_PORT } from '../workflow/file'
import type { PlanNode } from '../workflow/plan'
import { contextOf, dataAt } from './context'
import { failStep } from './failure'
import { framesInWorkflow, type Place } from './frames'
import { startJob } from './jobs'
import { leaveStep } from './leave'
import { endStep, endWorkflow, setStatus } from './lifecycle'
import { startLoop } from './loops'
import type { StepEnding } from './messages'
import { startPurge } from './purge'
import { dismissGuard, edgesToGuards, startGuards } from './submissions'
import { startSubworkflow } from './subworkflows'
import { startSyncBlock } from './sync-blocks'
import { startAsking } from './tasks/asking'
import { ticketFor } from './tickets'
import type { Turn } from './turn'
import { writeVariables } from './variables'

/** With no outcome, the step stays as it is. */
type Behaviour = (node: PlanNode, context: StepContext) => Outcome | undefined

/** How the step is recorded, if the outcome ends it. */
type Verdict = Pick<StepEnding, 'status' | 'reason'>

/** Runs a step's node from its beginning. */
export function runStep(turn: Turn, place: Place): void {
  place.step.attempts++
  const { scope } = place.frame
  if (scope.sentBack?.node === place.step.node) scope.sentBack = undefined
  if (turn.installation.tracesData) turn.emit({ type: 'step_saw', step: place.step.number, data: dataAt(turn, place) })
  behave(turn, place, ({ kind, config }, context) => kind.run(config, context))
}

export function behave(
  turn: Turn,
  place: Place,
  behaviour: Behaviour,
  verdict: Verdict = { status: 'completed' },
): void {
  const { frame, step } = place
  try {
    let outcome = behaviour(frame.plan.node(step.node), contextOf(turn, place))
    while (outcome) outcome = carryOut(turn, place, outcome, verdict)
  } catch (error) {
    if (!(error instanceof StepFailure)) throw error
    failStep(turn, place, error.fault)
  }
}

/** Gives a further outcome where there turns out to be nothing to wait for. */
function carryOut(turn: Turn, place: Place, outcome: Outcome, verdict: Verdict): Outcome | undefined {
  switch (outcome.type) {
    case 'loop':
      return startLoop(turn, place, outcome)
    case 'listen':
      return listen(turn, place, outcome.dueAt ?? undefined)
    case 'leave':
      goOn(turn, place, outcome, verdict)
      break
    case 'finish':
      finish(turn, place, outcome, verdict)
      break
    case 'work':
      startJob(turn, place.step, outcome.work, outcome.policy)
      break
    case 'ask':
      startAsking(turn, place, outcome)
      break
    case 'wait':
      setStatus(turn, place.step, 'waiting', outcome.dueAt)
      break
    case 'sync':
      startSyncBlock(turn, place, outcome)
      break
    case 'purge':
      startPurge(turn, place, outcome.fields)
      break
    case 'call':
      startSubworkflow(turn, place, outcome)
      break
  }
  return undefined
}

function goOn(turn: Turn, place: Place, outcome: Leave, verdict: Verdict): void {
  const { ports, output, writes, pathsAtOnce, isSubmission } = outcome
  if (outcome.remark) place.frame.scope.sentBack = { ...outcome.remark, node: place.step.node }
  if (writes) writeVariables(turn, place.frame, writes)
  // Nobody waits at the Trigger of a sub-workflow.
  const guards = isSubmission && !place.frame.parent ? edgesToGuards(place) : []
  startGuards(place, guards)
  const departure = { ports, output, pathsAtOnce, except: guards, afterGuards: guards.length > 0 }
  leaveStep(turn, place, { ports, output, writes, ...verdict, ...outcome.record }, departure)
}

function listen(turn: Turn, { frame, step }: Place, dueAt: number | undefined): Outcome | undefined {
  const { early, progress } = ticketFor(turn, frame.scope, step.node)
  if (progress) turn.emit({ type: 'progress_reported', step: step.number, progress })
  if (early) return leave(DEFAULT_PORT, early)
  setStatus(turn, step, 'waiting', dueAt)
  return undefined
}

function finish(turn: Turn, place: Place, outcome: Extract<Outcome, { type: 'finish' }>, verdict: Verdict): void {
  const { status, result, port, output } = outcome
  const { id, name } = place.frame.plan.node(place.step.node)
  endStep(turn, place, { ports: port ? [port] : [], output, ...verdict })
  // An End inside a block that checks a form has taken that form.
  for (const { parent } of framesInWorkflow(place.frame).slice(0, -1)) if (parent) dismissGuard(turn, parent)

  const error =
    status === 'failed' ? { code: 'ended_as_failed', node: id, message: `Ended as failed at ${name}` } : undefined
  endWorkflow(turn, place.frame, { status, output: result, error }, `The workflow ended at ${name}`)
}
