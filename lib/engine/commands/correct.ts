import { amendForm } from '../amend'
import { invalidInput } from '../corrections'
import type { Command, Rejection } from '../messages'
import { frameHolding, keepingTasksCurrent } from '../tasks/shown'
import type { Turn } from '../turn'

/** An admin corrects what was submitted. Steps that have run stand as they are. */
export function correctValues(
  turn: Turn,
  { form, values, by, reason }: Extract<Command, { type: 'correct' }>,
): Rejection | undefined {
  const { root } = turn
  const isBeingFilled = root.scope.steps.some(({ node }) => node === form)
  if (!root.plan.forms.some(({ id }) => id === form) || !frameHolding(root, form) || isBeingFilled) {
    return { code: 'not_submitted', message: 'This form holds no submitted values at present.' }
  }
  const { problems, amendments } = keepingTasksCurrent(turn, () => amendForm(turn, root, form, values))
  if (problems.length > 0) return invalidInput(problems)
  if (amendments.length > 0) turn.emit({ type: 'noted', kind: 'amended', by, text: reason, amendments })
}
