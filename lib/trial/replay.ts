// Whether a real request would have gone another way on a draft.
import { CLEAN_UP, type Plan } from '../workflow/plan'
import { type CourseStep, courseOf, isSameOutcome, isSettled } from './course'
import { type Stage, stageVersion } from './draft-plan'
import type { Recording } from './recording'
import { rehearse, type World } from './rehearse'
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
  return { isFaithful, course: courseOf(run), recording: { ...run.recording, steps } }
}

/** Undefined for a request that its history does not explain. */
export async function replay(past: PastRequest, draft: Stage, world: World): Promise<Verdict | undefined> {
  const precedent = await reenact(past, world)
  return precedent.isFaithful ? judge(precedent, async () => draft, world, EXACT) : undefined
}
