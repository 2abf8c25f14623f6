// What a run lacks at a step, and how an author supplies it.
import type { Problem } from '../checks'
import type { TaskOpened } from '../engine'
import type { CallWork, MailWork } from '../nodes/work'
import { type RecordedResult, type Recording, type Reply, withRecord } from './recording'
import type { TracedStep } from './trace'

export type Need = { step: TracedStep } & (
  | { type: 'fix'; problem: Problem }
  | CallNeed
  | ({ type: 'answer'; tasks: TaskOpened[]; asksSomeoneNew: boolean } & Waiting)
  | ({ type: 'callback' } & Waiting)
  | ({ type: 'delay' } & Waiting)
)

export interface CallNeed {
  type: 'call'
  work: CallWork | MailWork
  timeoutMs: number
  question: string
  /** There is a result, but it belongs to another call, or to other retries or another deadline. */
  hasChanged: boolean
}

/** A mail gives nothing back, so a run can go on from one that was never sent. */
export const MAIL_PASSED_OVER: RecordedResult = { ok: true, value: null }

export interface Waiting {
  dueAt: number | null
  /** How many of its recorded replies have been taken. */
  repliesTaken: number
  /** Why the next of them no longer fits. */
  misfit?: string
}

type WithoutTime<Type> = Type extends unknown ? Omit<Type, 'afterMs'> : never
export type Response = WithoutTime<Reply>

/** Each thing that an author does comes an instant after the last, which keeps their order when the run is repeated. */
function sinceStartOf(step: TracedStep, now: number): number {
  return now + 1 - step.startedAt
}

export function withReply(recording: Recording, need: Need & Waiting, response: Response, now: number): Recording {
  const { step, repliesTaken } = need
  const { quietMs: _, replies = [], ...record } = recording.steps[step.key] ?? {}
  const reply = { ...response, afterMs: sinceStartOf(step, now) }
  return withRecord(recording, step.key, { ...record, replies: [...replies.slice(0, repliesTaken), reply] })
}

export function withResult(recording: Recording, key: string, question: string, result: RecordedResult): Recording {
  return withRecord(recording, key, { question, result })
}
