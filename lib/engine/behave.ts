// Asks a node's kind what its step does next, and does it.
import { StepFailure } from '../nodes/failure'
import type { Outcome, StepContext } from '../nodes/kind'
import { applyWrite, type VariableWrite } from '../nodes/reducers'
import type { Json } from '../value'
import type { PlanNode } from '../workflow/plan'
import { contextOf, withinLimits } from './context'
import { failStep } from './failure'
import { startJob } from './jobs'
import { closeRequest, endStep } from './lifecycle'
import type { StepEnding } from './messages'
import { depart } from './paths'
import { openTasks } from './tasks'
import type { Place, Turn } from './turn'

type Behaviour = (node: PlanNode, context: StepContext) => Outcome | undefined

/** How the step is recorded, if the outcome ends it. */
type Verdict = Pick<StepEnding, 'status' | 'reason'>

/** Runs a step's node from its beginning. */
export function runStep(turn: Turn, place: Place): void {
  place.step.attempts++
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
    const outcome = behaviour(frame.plan.node(step.node), contextOf(turn, place))
    if (outcome) carryOut(turn, place, outcome, verdict)
  } catch (error) {
    if (!(error instanceof StepFailure)) throw error
    failStep(turn, place, error.fault)
  }
}

function carryOut(turn: Turn, place: Place, outcome: Outcome, verdict: Verdict): void {
  switch (outcome.type) {
    case 'leave':
      writeVariables(turn, place, outcome.writes ?? [])
      endStep(turn, place, { ...verdict, ports: outcome.ports, output: outcome.output, writes: outcome.writes })
      depart(turn, place, outcome)
      break
    case 'finish':
      finish(turn, place, outcome, verdict)
      break
    case 'work':
      startJob(turn, place.step, outcome.work, outcome.policy)
      break
    case 'ask':
      openTasks(turn, place, outcome)
      break
  }
}

/** All or nothing: a write that fails leaves the variables as they were. */
function writeVariables(turn: Turn, { frame: { scope } }: Place, writes: VariableWrite[]): void {
  let { vars } = scope
  for (const write of writes) {
    vars = applyWrite(vars, write)
    withinLimits(turn, vars[write.name] as Json, `vars.${write.name}`)
  }
  scope.vars = vars
}

function finish(turn: Turn, place: Place, outcome: Extract<Outcome, { type: 'finish' }>, verdict: Verdict): void {
  const { status, result, port, output } = outcome
  const { id, name } = place.frame.plan.node(place.step.node)
  endStep(turn, place, { ...verdict, ports: port ? [port] : [], output })

  const error =
    status === 'failed' ? { code: 'ended_as_failed', node: id, message: `Ended as failed at ${name}` } : undefined
  closeRequest(turn, { status, output: result, error }, `The request ended at ${name}`)
}
