// Whether a real request would have gone another way on a draft.
import { writeJson } from '../value'
import { CLEAN_UP, type Plan } from '../workflow/plan'
import { type CourseStep, courseOf, isSameOutcome, isSettled } from './course'
import { type Stage, stageVersion } from './draft-plan'
import type { Recording } from './recording'
import { rehearse, type World } from './rehearse'
import { followRenames, knownNodesOf } from './renames'
import { judge, type Precedent, type Verdict } from './verdict'

/** A request as its history tells it. */
export interface PastRequest {
  plan: Plan
  recording: Recording
  steps: CourseStep[]
}

const EXACT = { isExact: true }

/**
 * The history holds results, but not the calls and arguments that they belong to. Running the request again on its own
 * version finds those, and `isFaithful` says whether that run went as the real one did.
 */
export async function reenact(past: PastRequest, world: World): Promise<Precedent & { isFaithful: boolean }> {
  const run = await rehearse(stageVersion(past.plan), past.recording, world, EXACT)
  const again = new Map(run.steps.map((step) => [step.key, step]))
  const isRepeated = (step: CourseStep): boolean => {
    const twin = again.get(step.key)
    return twin !== undefined && isSameOutcome(step, twin)
  }
  // A recording ends where its request was withdrawn.
  const recorded = past.steps.filter((step) => isSettled(step) && !step.key.startsWith(CLEAN_UP))
  const isFaithful = !run.isTooLong && recorded.every(isRepeated)
  const steps = { ...past.recording.steps }
  for (const [key, record] of Object.entries(run.recording.steps)) {
    // A step can fail before it asks for any work. That failure is the result of nothing.
    steps[key] = record.question ? record : { ...record, result: undefined }
  }
  return { isFaithful, course: courseOf(run, past.plan), recording: { ...run.recording, steps } }
}

/** `live` is the version that new requests start on. What that already does otherwise is not the draft's doing. */
export async function replay(
  past: PastRequest,
  draft: Stage,
  live: Plan,
  world: World,
): Promise<Verdict | 'notRepeatable' | 'alreadyDifferent'> {
  const precedent = await reenact(past, world)
  if (!precedent.isFaithful) return 'notRepeatable'
  const verdict = await judge(precedent, async () => draft, world, EXACT)
  if (verdict.outcome === 'same' || past.plan.version === live.version) return verdict
  const onLive = await storyOn(stageVersion(live), precedent.recording, world)
  return onLive === (await storyOn(draft, precedent.recording, world)) ? 'alreadyDifferent' : verdict
}

/** All that could be noticed of a run, as text to compare. */
async function storyOn(stage: Stage, recording: Recording, world: World): Promise<string> {
  const run = await rehearse(stage, followRenames(recording, knownNodesOf(stage.plan)), world, EXACT)
  const { steps, nodes: _, ...ending } = courseOf(run, stage.plan)
  const path = steps.map(({ key, status, ports }) => [key, status, ports])
  const asked = run.steps.map(({ call, tasks = [] }) => [call ?? null, tasks.map(({ person }) => person.id)])
  return writeJson([path, ending, asked, run.inputProblems])
}
