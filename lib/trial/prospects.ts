// What a recording says will next happen at an open step.

import { dueAtOf, type Instruction, inspectStep, type OpenStep, type Perform, type RequestState } from '../engine'
import { type Field, keepDeclared } from '../nodes/fields'
import type { RetryPolicy } from '../nodes/kind'
import type { ScriptWork } from '../nodes/work'
import type { Need } from './needs'
import { fingerprintOf, type RecordedResult, type Reply, type StepRecord } from './recording'
import type { TracedStep } from './trace'

/** Real timers fire a little late, so the steps of a replay can stand that much apart from their records. */
const CLOCK_SLACK_MS = 1000

export interface Prospect {
  /** The next thing that happens. */
  cue?: { at: number; instruction: Instruction; takesReply?: number }
  /** Without a cue: what is lacking. */
  need?: Need
  /** Until when it is known that nothing else happens here. */
  knownUntil: number
}

export interface Situation {
  state: RequestState
  now: number
  open: OpenStep
  step: TracedStep
  record: StepRecord
}

/** Whether the recorded result is one for this very work. */
export function isResultOf(record: StepRecord, question: string, policy: RetryPolicy): boolean {
  const { result, attempts = 1, tookMs = 0 } = record
  if (!result || (record.question ?? question) !== question) return false
  const wasPlain = result.ok && attempts <= 1 && tookMs < policy.timeoutMs
  return wasPlain || (record.policy ?? fingerprintOf(policy)) === fingerprintOf(policy)
}

const CLOCK_OR_CHANCE = /\bDate\s*(\.\s*now\b|\(\s*\))|\bnew\s+Date\b(?!\s*\()|\bMath\s*\.\s*random\b/

/** Whether a script could give today what it would not have given then. It goes by the text, and errs towards yes. */
export function mayVary({ javascript, modules = {} }: ScriptWork): boolean {
  return [javascript, ...Object.values(modules)].some((code) => CLOCK_OR_CHANCE.test(code))
}

export function prospectOfResult({ step, attempt }: Perform, result: RecordedResult, at: number): Prospect {
  // A record holds the end of all attempts, so there is no further one.
  const final = result.ok ? result : { ...result, retry: 'never' as const }
  return { cue: { at, instruction: { type: 'work_done', step, attempt, result: final } }, knownUntil: Infinity }
}

export function quietUntil({ step, record: { quietMs }, now }: Situation): number {
  return quietMs === undefined ? now : Math.max(now, step.startedAt + quietMs + CLOCK_SLACK_MS)
}

interface Progress {
  repliesTaken: number
  misfit?: string
}

/** Of a step that waits for people, a callback or a time. */
export function prospectOfWait(situation: Situation, progress: Progress): Prospect {
  const { open, step, record, now } = situation
  const dueAt = dueAtOf(open)
  // Someone who was not asked then might have answered at any time.
  const isKnown = !progress.misfit && !asksSomeoneNew(situation)

  const { replies = [] } = record
  for (let index = progress.repliesTaken; index < replies.length && !progress.misfit; index++) {
    const reply = replies[index] as Reply
    const instruction = instructionFor(situation, reply)
    const at = Math.max(now, step.startedAt + reply.afterMs, reply.type === 'elapse' ? dueAt : 0)
    if (instruction) return { cue: { at, instruction, takesReply: index }, knownUntil: isKnown ? Infinity : now }
  }

  if (isKnown && dueAt <= step.startedAt + (record.quietMs ?? 0)) {
    return { cue: { at: dueAt, instruction: { type: 'wake' } }, knownUntil: Infinity }
  }
  return {
    need: needOfWait(situation, progress),
    knownUntil: isKnown ? Math.min(quietUntil(situation), dueAt - 1) : now,
  }
}

function needOfWait(situation: Situation, progress: Progress): Need {
  const { open, step } = situation
  const waiting = { ...progress, step, dueAt: Number.isFinite(dueAtOf(open)) ? dueAtOf(open) : null }
  if (!open.tasks) return { type: ticketOf(situation) === undefined ? 'delay' : 'callback', ...waiting }
  const unanswered = new Set(open.tasks.filter(({ answer }) => !answer).map(({ id }) => id))
  return {
    type: 'answer',
    asksSomeoneNew: asksSomeoneNew(situation),
    tasks: (step.tasks ?? []).filter(({ task }) => unanswered.has(task)),
    ...waiting,
  }
}

/** Undefined for a reply that nothing asks for any more. */
function instructionFor(situation: Situation, reply: Reply): Instruction | undefined {
  const { open, step } = situation
  if (reply.type === 'elapse') return Number.isFinite(dueAtOf(open)) ? { type: 'wake' } : undefined
  if (reply.type === 'callback') {
    const ticket = ticketOf(situation)
    return ticket === undefined ? undefined : { type: 'callback', ticket, body: reply.body }
  }
  const { by, decision, comment } = reply
  const unanswered = open.tasks?.filter(({ answer }) => !answer) ?? []
  // A task that was reassigned by hand is here still with its first owner.
  const isOwners = ({ person, onBehalfOf }: (typeof unanswered)[number]): boolean =>
    (onBehalfOf ?? person).id === (reply.onBehalfOf ?? by).id
  const task = unanswered.find(({ person }) => person.id === by.id) ?? unanswered.find(isOwners)
  const fields: Field[] = step.tasks?.[0]?.fields ?? []
  const values = reply.values && keepDeclared(fields, reply.values)
  return task && { type: 'answer', step: open.number, task: task.id, by, decision, comment, values }
}

function ticketOf({ state, open }: Situation): number | undefined {
  return inspectStep(state.root, open.number)?.ticket
}

function asksSomeoneNew({ open: { tasks = [] }, record: { lookups = [] } }: Situation): boolean {
  const asked = lookups.flat().flatMap(({ candidates }) => candidates)
  const ids = new Set(asked.flatMap(({ person, substitute }) => [person.id, substitute?.id]))
  return tasks.some(({ person }) => !ids.has(person.id))
}
