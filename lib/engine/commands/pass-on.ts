// Giving a task to somebody else, who then answers on behalf of the person it was meant for.
import type { Person } from '../../nodes/kind'
import { behave } from '../behave'
import type { Place } from '../frames'
import type { Command, Passage, Rejection } from '../messages'
import type { OpenStep, Task } from '../state'
import { askingOf, dropTask, holdForAdmin, involvedIn, openTasks, openTasksOf, resumeIfAdopted } from '../tasks/asking'
import { ownerOf } from '../tasks/chores'
import { findOpenTask } from '../tasks/find'
import type { Turn } from '../turn'

const ORPHANED = { code: 'assignee_gone', message: 'Its assignee was deactivated, and no manager can take the task' }

export function reassignTask(turn: Turn, command: Extract<Command, { type: 'reassign' }>): Rejection | undefined {
  const found = findOpenTask(turn, command)
  if ('code' in found) return found
  const { place, task } = found
  const { to, by, reason } = command
  const refusal = refusalOf(place.step, task, to)
  if (refusal) return { code: 'cannot_reassign', message: refusal }

  turn.emit({ type: 'noted', kind: 'reassigned', step: place.step.number, by, text: reason })
  passOn(turn, place, task, to, 'reassigned')
}

export function handOverTask(turn: Turn, command: Extract<Command, { type: 'hand_over' }>): Rejection | undefined {
  const found = findOpenTask(turn, command)
  if ('code' in found) return found
  const { place, task } = found
  const { step } = place
  const { to, because } = command
  // What was sent back is for its requester alone.
  const isPersonal = step.node === place.frame.plan.start.id

  if (to && !isPersonal && !refusalOf(step, task, to)) passOn(turn, place, task, to, because)
  else if (because === 'absent' || task.isOrphan)
    return { code: 'cannot_reassign', message: 'Nobody can take this task.' }
  else if (openTasksOf(step).some((other) => other !== task && other.seat === task.seat)) {
    dropTask(turn, step, task, `${task.person.name} was deactivated`)
  } else orphan(turn, step, task)
}

function refusalOf(step: OpenStep, task: Task, to: Person): string | undefined {
  if (to.id === task.person.id && !task.isOrphan) return `${to.name} has this task already.`
  if (to.id === askingOf(step).terms.barred) return `${to.name} made this request, and may not approve it.`
  return involvedIn(step, task).has(to.id) ? `${to.name} already has a say in this step.` : undefined
}

function passOn(turn: Turn, place: Place, task: Task, to: Person, passage: Passage): void {
  const owner = ownerOf(task)
  const passed = owner.id === to.id ? {} : { onBehalfOf: owner, passage }
  dropTask(turn, place.step, task, `It was ${passage === 'reassigned' ? 'reassigned' : 'passed on'} to ${to.name}`)
  behave(turn, place, () => {
    openTasks(turn, place, [{ seat: task.seat, person: to, ...passed }])
    resumeIfAdopted(turn, place.step)
    return undefined
  })
}

function orphan(turn: Turn, step: OpenStep, task: Task): void {
  step.tasks = step.tasks?.map((other) => (other === task ? { ...task, isOrphan: true } : other))
  turn.emit({ type: 'task_orphaned', task: task.id })
  holdForAdmin(turn, step, ORPHANED)
}
