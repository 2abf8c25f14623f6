// A step's questions to people: opening them, and counting the answers.

import type { Candidate } from '../../nodes/assignees'
import { timeAfter } from '../../nodes/calendar'
import type { Span } from '../../nodes/duration'
import type { Answer, Ask, Person, Poll, TaskTerms } from '../../nodes/kind'
import { hidesAField } from '../../nodes/task-settings'
import type { Fault } from '../../nodes/work'
import type { JsonObject } from '../../value'
import { contextOf } from '../context'
import type { Place } from '../frames'
import { setStatus } from '../lifecycle'
import type { Passage } from '../messages'
import { type Asking, type OpenStep, stepId, type Task } from '../state'
import type { Turn } from '../turn'
import { formsShownAt, isCalledByHider } from './shown'

export function startAsking(turn: Turn, place: Place, { seats, upcoming = [], terms }: Ask): void {
  const deadline = timeFromNow(turn, place, terms, terms.timeout)
  place.step.tasks = []
  place.step.asking = { terms, upcoming, deadline, remindersSent: 0, tasksOpened: 0, revision: 0 }
  fillSeats(turn, place, seats)
}

export function timeFromNow(
  turn: Turn,
  { frame }: Place,
  terms: TaskTerms,
  span: Span | undefined,
): number | undefined {
  return span && timeAfter(turn.now, span, terms.workingHours ? frame.plan.settings.calendar : undefined)
}

export function askingOf(step: OpenStep): Asking {
  return step.asking as Asking
}

/** Opens new seats. Reminders and escalation count from here. */
export function fillSeats(turn: Turn, place: Place, seats: Candidate[][]): void {
  const { step } = place
  const { terms } = askingOf(step)
  const remindAt = timeFromNow(turn, place, terms, terms.remindEvery)
  const escalateAt = timeFromNow(turn, place, terms, terms.escalateAfter)
  step.asking = { ...askingOf(step), remindAt, escalateAt, remindersSent: 0 }

  const first = Math.max(0, ...(step.tasks ?? []).map(({ seat }) => seat + 1))
  const taken = new Set([...involvedIn(step), ...seats.flat().map(({ person }) => person.id)])
  const openings = seats.flatMap((candidates, index) =>
    candidates.map(({ person, substitute }): Opening => {
      // Otherwise the task stays with the one who is away, since nobody has two votes.
      if (!substitute || taken.has(substitute.id)) return { seat: first + index, person }
      taken.add(substitute.id)
      return { seat: first + index, person: substitute, onBehalfOf: person, passage: 'absent' }
    }),
  )
  openTasks(turn, place, openings)
  waitForAnswers(turn, step)
}

export function waitForAnswers(turn: Turn, step: OpenStep): void {
  setStatus(turn, step, 'waiting', askingOf(step).deadline)
}

/** Blocks the step with its tasks and answers kept, so that no vote is lost. */
export function holdForAdmin(turn: Turn, step: OpenStep, fault: Fault): void {
  step.error = { ...fault, node: step.node }
  setStatus(turn, step, 'blocked')
  turn.emit({ type: 'noted', kind: 'blocked', step: step.number, error: step.error })
}

/** A step that was blocked for a task with nobody to do it goes on once there is no such task. */
export function resumeIfAdopted(turn: Turn, step: OpenStep): void {
  if (step.status !== 'blocked' || openTasksOf(step).some(({ isOrphan }) => isOrphan)) return
  step.error = undefined
  waitForAnswers(turn, step)
}

/** The ids of those who cannot be given a further task: they have a say here already, will have one, or are barred. */
export function involvedIn(step: OpenStep, except?: Task): Set<string | undefined> {
  const { terms, upcoming } = askingOf(step)
  const others = (step.tasks ?? []).filter((task) => task !== except)
  return new Set([
    terms.barred,
    ...upcoming.map(({ reservedFor }) => reservedFor),
    ...others.flatMap(({ person, onBehalfOf }) => [person.id, onBehalfOf?.id]),
  ])
}

export interface Opening {
  seat: number
  person: Person
  onBehalfOf?: Person
  passage?: Passage
}

export function openTasks(turn: Turn, place: Place, openings: Opening[]): void {
  const { frame, step } = place
  const asking = askingOf(step)
  const { terms, revision, deadline } = asking
  const { name: nodeName, kind, config } = frame.plan.node(step.node)
  const context = contextOf(turn, place)
  const { by, comment } = frame.scope.sentBack ?? {}
  const common = {
    step: step.number,
    node: step.node,
    nodeName,
    fields: kind.fields?.(config) ?? null,
    values: context.earlier ?? kind.prefill?.(config, context),
    sentBack: context.earlier && by ? { by, comment: comment ?? null } : undefined,
    forms: formsShownAt(place, terms.access),
    hidesFields: hidesAField(terms.access) || isCalledByHider(frame),
    allowReassign: terms.allowReassign ?? false,
    title: terms.title ?? nodeName,
    decisions: terms.decisions,
    dueAt: deadline ?? null,
    revision,
  }

  // With the attempt in its id, a task from before a retry cannot be taken for a new one.
  const prefix = `${stepId(turn.state.facts.id, step.number)}-${step.attempts}`
  const tasks = openings.map(({ passage, ...opening }, index) => {
    const id = `${prefix}-${asking.tasksOpened + index + 1}`
    turn.emit({
      type: 'task_opened',
      task: id,
      ...common,
      person: opening.person,
      onBehalfOf: opening.onBehalfOf,
      passage,
    })
    return { id, ...opening }
  })
  step.tasks = [...(step.tasks ?? []), ...tasks]
  step.asking = { ...asking, tasksOpened: asking.tasksOpened + tasks.length }
}

export function openTasksOf({ tasks = [] }: OpenStep): Task[] {
  return tasks.filter(({ answer }) => !answer)
}

export function dropTask(turn: Turn, step: OpenStep, task: Task, reason: string): void {
  step.tasks = step.tasks?.filter((other) => other !== task)
  turn.emit({ type: 'task_dropped', task: task.id, reason })
}

/** The answers so far, oldest first. */
export function pollOf(step: OpenStep): Poll {
  const answers = (step.tasks ?? []).flatMap((task) => task.answer ?? [])
  const openSeats = new Set(openTasksOf(step).map(({ seat }) => seat))
  return { answers, unanswered: openSeats.size + (step.asking?.upcoming.length ?? 0) }
}

/** The others in its seat need not answer any more. */
export function recordAnswer(turn: Turn, step: OpenStep, taskId: string, answer: Answer, values?: JsonObject): void {
  const task = step.tasks?.find(({ id }) => id === taskId) as Task
  // Moved to the end, so that answers stay in the order that they were given.
  step.tasks = [...(step.tasks ?? []).filter((other) => other !== task), { ...task, answer }]
  turn.emit({ type: 'task_answered', task: taskId, answer, values })
  for (const other of openTasksOf(step)) if (other.seat === task.seat) dropTask(turn, step, other, closedBy(answer))
}

export function closedBy({ by, decision }: Answer): string {
  return `${by.name} ${decision === 'submit' ? 'answered' : 'decided'} it`
}
