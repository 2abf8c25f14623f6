// What happens while a step waits for people: reminders, escalation, and the next one's turn.
import { limits } from '../../limits'
import { type Candidate, candidatesIn, cannotAsk, LOOKUP_POLICY, type Match, managerOf } from '../../nodes/assignees'
import type { Outcome, Person, StepContext } from '../../nodes/kind'
import type { Place } from '../frames'
import { startJob } from '../jobs'
import { dropTasks } from '../lifecycle'
import type { Job, OpenStep, Task } from '../state'
import type { Turn } from '../turn'
import {
  askingOf,
  fillSeats,
  holdForAdmin,
  involvedIn,
  type Opening,
  openTasks,
  openTasksOf,
  pollOf,
  timeFromNow,
  waitForAnswers,
} from './asking'

type Purpose = NonNullable<Job['errand']>['purpose']

/** Does those that are due. After an outage, the reminders that were missed count as one. */
export function doChores(turn: Turn, place: Place): void {
  const { step } = place
  const { terms, remindAt = Infinity, escalateAt = Infinity, remindersSent } = askingOf(step)
  if (remindAt <= turn.now) {
    remind(turn, step)
    const isLast = remindersSent + 1 >= limits.remindersPerTask
    const next = isLast ? undefined : timeFromNow(turn, place, terms, terms.remindEvery)
    step.asking = { ...askingOf(step), remindAt: next, remindersSent: remindersSent + 1 }
  }
  if (escalateAt <= turn.now) {
    step.asking = { ...askingOf(step), escalateAt: undefined }
    const managers = openTasksOf(step).map((task) => managerOf(ownerOf(task)))
    lookUp(turn, step, 'escalation', terms.escalateTo?.length ? terms.escalateTo : managers)
  }
}

export function remind(turn: Turn, step: OpenStep, nudgedBy?: Person): void {
  for (const { id, isOrphan } of openTasksOf(step))
    if (!isOrphan) turn.emit({ type: 'task_reminded', task: id, nudgedBy })
}

export function ownerOf({ person, onBehalfOf }: Task): Person {
  return onBehalfOf ?? person
}

/** Each assignee is looked up when their turn comes, since they may be away or gone by then. */
export function callNextTurn(turn: Turn, step: OpenStep): void {
  const [next] = askingOf(step).upcoming
  if (next && openTasksOf(step).length === 0) lookUp(turn, step, 'next_turn', [next.assignee])
}

function lookUp(turn: Turn, step: OpenStep, purpose: Purpose, assignees: string[]): void {
  startJob(turn, step, { type: 'people', assignees }, LOOKUP_POLICY, purpose)
}

export function finishErrand(
  turn: Turn,
  place: Place,
  purpose: Purpose,
  matches: Match[],
  context: StepContext,
): Outcome | undefined {
  if (purpose === 'next_turn') return takeNextTurn(turn, place, matches, context)
  escalate(turn, place, matches)
  return undefined
}

function takeNextTurn(turn: Turn, place: Place, matches: Match[], context: StepContext): Outcome | undefined {
  const { frame, step } = place
  const { terms, upcoming } = askingOf(step)
  const answered = step.tasks ?? []
  const candidates = candidatesIn(matches).filter(({ person }) => person.id !== terms.barred)
  const answerOf = ({ person }: Candidate): Task | undefined => answered.find((task) => task.person.id === person.id)
  const fresh = candidates.filter((candidate) => !answerOf(candidate))
  // An answer that was given for somebody else is not also the giver's own.
  const hasApproved = candidates.some((candidate) => answerOf(candidate) && !answerOf(candidate)?.onBehalfOf)
  if (fresh.length === 0 && !hasApproved) {
    holdForAdmin(turn, step, cannotAsk(matches, 'There is nobody to ask for the turn that has come').fault)
    return undefined
  }

  step.asking = { ...askingOf(step), upcoming: upcoming.slice(1) }
  if (fresh.length > 0) {
    fillSeats(turn, place, [fresh])
    return undefined
  }
  const { kind, config } = frame.plan.node(step.node)
  const outcome = kind.onAnswer?.(config, pollOf(step), context)
  if (outcome) dropTasks(turn, step, 'It was decided')
  else callNextTurn(turn, step)
  return outcome
}

/** Each newcomer joins one seat that is still open. Those who were asked first can still answer. */
function escalate(turn: Turn, place: Place, matches: Match[]): void {
  const { step } = place
  const laggards = openTasksOf(step)
  const isToManagers = !askingOf(step).terms.escalateTo?.length
  const oneOfEachSeat = [...new Map(laggards.toReversed().map((task) => [task.seat, task])).values()].toReversed()
  const taken = involvedIn(step)
  const openings: Opening[] = []

  for (const [index, { candidates }] of matches.entries()) {
    for (const { person: meant, substitute } of candidates) {
      const person = substitute && !taken.has(substitute.id) ? substitute : meant
      const laggard = isToManagers ? laggards[index] : oneOfEachSeat[openings.length % oneOfEachSeat.length]
      if (!laggard || taken.has(meant.id)) continue
      taken.add(meant.id).add(person.id)
      openings.push({ seat: laggard.seat, person, onBehalfOf: ownerOf(laggard), passage: 'escalated' })
    }
  }
  const names = openings.map(({ person }) => person.name).join(', ')
  turn.emit({ type: 'noted', kind: 'escalated', step: step.number, text: names || null })
  openTasks(turn, place, openings)
  waitForAnswers(turn, step)
}
