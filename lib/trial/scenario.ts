// A test run that is kept, to be run again on every later draft.
import type { Plan } from '../workflow/plan'
import { courseOf } from './course'
import type { Rehearsal } from './rehearse'
import type { Precedent } from './verdict'

/** Its replies to calls are the author's stand-ins for a service, so they hold however the call is changed. */
export function toScenario(run: Rehearsal, plan: Plan): Precedent {
  const steps = { ...run.recording.steps }
  for (const { key, call } of run.steps) {
    const record = steps[key]
    if (call && record) steps[key] = { ...record, question: undefined, policy: undefined }
  }
  return { recording: { ...run.recording, steps }, course: courseOf(run, plan) }
}
