// An admin replaces fields of a request's input, or some of its variables, before a retry.
import type { FieldProblem } from '../nodes/fields'
import type { JsonObject } from '../value'
import type { Plan } from '../workflow/plan'
import { amendForm } from './amend'
import { type Frame, workflowFrame } from './frames'
import type { Corrections, Rejection } from './messages'
import { keepingTasksCurrent } from './tasks/shown'
import type { Turn } from './turn'

/** In a sub-workflow, they are that workflow's. */
export function correct(turn: Turn, frame: Frame, { input, vars }: Corrections): Rejection | undefined {
  const workflow = workflowFrame(frame)
  const { scope, plan } = workflow
  const amended = input && keepingTasksCurrent(turn, () => amendForm(turn, workflow, plan.start.id, input))
  const problems = [...(amended?.problems ?? []), ...unknownVariables(plan, vars)]
  if (problems.length > 0) return invalidInput(problems)
  scope.vars = { ...scope.vars, ...vars }
}

export function unknownVariables(plan: Plan, vars: JsonObject = {}): FieldProblem[] {
  return Object.keys(vars)
    .filter((name) => !Object.hasOwn(plan.file.vars, name))
    .map((name) => ({ field: `vars.${name}`, message: `The workflow has no variable "${name}"` }))
}

export function invalidInput(fields: FieldProblem[]): Rejection {
  return { code: 'invalid_input', message: `${fields.map(({ message }) => message).join('. ')}.`, fields }
}
