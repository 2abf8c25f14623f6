// Runs a recording on a workflow, and says whether it goes as it once did.
import { isEqual, own } from '../value'
import type { Plan } from '../workflow/plan'
import { type Course, type Difference, findOmission, findTurn, nodeAround, renameInCourse } from './course'
import type { Stage } from './draft-plan'
import type { Need } from './needs'
import { findReordering } from './order'
import type { Recording } from './recording'
import { type Manner, type Rehearsal, rehearse, type World } from './rehearse'
import { findRenames, followRenames, knownNodesOf } from './renames'

export type Verdict =
  | { outcome: 'same' }
  /** `thenLacks`: past the turn, it came to a step that has no recorded result. */
  | ({ outcome: 'another_path'; thenLacks?: string } & Difference)
  | ({ outcome: 'another_result' | 'unknown' } & Difference)

export interface Precedent {
  recording: Recording
  course: Course
}

/** `stageWith` gives the workflow with these pins in place. */
export async function judge(
  precedent: Precedent,
  stageWith: (pins: Recording['pins']) => Promise<Stage>,
  world: World,
  manner: Manner,
): Promise<Verdict> {
  const nodes = knownNodesOf((await stageWith({})).plan)
  const renames = findRenames(precedent.recording.nodes, nodes)
  const recording = followRenames(precedent.recording, nodes, renames)
  const stage = await stageWith(recording.pins)
  const run = await rehearse(stage, recording, world, manner)
  return compare(renameInCourse(precedent.course, renames), run, stage.plan, manner)
}

function compare(expected: Course, run: Rehearsal, plan: Plan, manner: Manner): Verdict {
  if (run.inputProblems.length > 0) return refusedAtTheForm(run, plan)
  const lack = findLack(expected, run, manner)
  const turn = findTurn(expected, run, plan) ?? findReordering(expected.order, run.steps, plan)
  if (turn) return { outcome: 'another_path', ...turn, thenLacks: lack?.message }
  if (lack) return { outcome: 'unknown', ...lack }

  const omission = findOmission(expected, run, plan)
  if (omission) return { outcome: 'another_path', ...omission }
  if (isEqual(expected.output, run.closing?.output ?? null)) return { outcome: 'same' }
  const end = run.steps.findLast(({ within, status }) => !within && status === 'completed')
  return { outcome: 'another_result', node: end?.node ?? null, message: 'It takes the same path to another output.' }
}

function refusedAtTheForm({ inputProblems, recording }: Rehearsal, plan: Plan): Verdict {
  const node = plan.start.id
  const refused = inputProblems.find(({ field }) => own(recording.input, field) !== undefined)
  if (refused) return { outcome: 'another_path', node, message: `The form refuses it: ${refused.message}.` }
  const missing = inputProblems.map(({ field }) => field).join(', ')
  return { outcome: 'unknown', node, message: `The form now requires ${missing}, which was never filled in.` }
}

/** A step that waits just as it did when the recording ended lacks nothing. */
function findLack(expected: Course, run: Rehearsal, { isExact }: Manner): Difference | undefined {
  if (run.isTooLong) return { node: null, message: 'It takes more steps than a test can.' }
  const open = expected.steps.filter(({ status }) => status === 'waiting' || status === 'running')
  const wereOpen = new Set(open.map(({ key }) => key))
  const isLacking = (need: Need): boolean => {
    if (need.type === 'fix' || run.isCutShort) return true
    const mightHaveGoneOn = need.type === 'answer' && (need.misfit !== undefined || (isExact && need.asksSomeoneNew))
    return mightHaveGoneOn || (need.type !== 'delay' && !wereOpen.has(need.step.key))
  }
  const lacking = run.needs.filter(isLacking)
  // The latest is the likeliest cause: earlier steps only outlast their records because of it.
  const need = lacking.at(-1)
  return need && { node: nodeAround(need.step, run), message: describeLack(need, run.recording) }
}

function describeLack(need: Need, recording: Recording): string {
  const name = `"${need.step.name}"`
  if (need.type === 'fix') return need.problem.message
  if (need.type === 'call') {
    return need.hasChanged
      ? `${name} would not make the same call, and the reply to this one was never recorded.`
      : `${name} makes a call whose reply was never recorded.`
  }
  if (need.misfit) return `What was recorded at ${name} no longer fits. ${need.misfit}`
  if (need.type === 'callback') return `${name} needs a callback, which was never recorded.`
  if (need.type === 'delay') return `${name} waits for longer than the request has.`
  if (need.asksSomeoneNew && recording.steps[need.step.key]?.quietMs)
    return `${name} asks somebody new, whose answer was never recorded.`
  const hadAnswers = recording.steps[need.step.key]?.replies?.length
  return `${name} needs ${hadAnswers ? 'another' : 'an'} answer, which was never recorded.`
}
