// An admin replaces fields of a request's input, or some of its variables.
import { checkValues, type FieldProblem } from '../nodes/fields'
import type { JsonObject } from '../value'
import type { Plan } from '../workflow/plan'
import { type Frame, workflowFrame } from './frames'
import type { Corrections, Rejection } from './messages'
import type { Turn } from './turn'

/** In a sub-workflow, they are that workflow's. */
export function correct(turn: Turn, frame: Frame, corrections: Corrections): Rejection | undefined {
  const { scope, plan, parent } = workflowFrame(frame)
  const input = { ...scope.input, ...corrections.input }
  const rejection = refuseCorrections(plan, corrections.input && input, corrections.vars)
  if (rejection) return rejection

  scope.vars = { ...scope.vars, ...corrections.vars }
  if (!corrections.input) return
  scope.input = input
  scope.outputs = { ...scope.outputs, [plan.start.id]: input }
  if (!parent) turn.emit({ type: 'input_corrected', input })
}

export function refuseCorrections(
  plan: Plan,
  input: JsonObject | undefined,
  vars: JsonObject = {},
): Rejection | undefined {
  const unknown = Object.keys(vars).filter((name) => !Object.hasOwn(plan.file.vars, name))
  const fields: FieldProblem[] = [
    ...(input ? checkValues(plan.fields, input) : []),
    ...unknown.map((name) => ({ field: `vars.${name}`, message: `The workflow has no variable "${name}"` })),
  ]
  return fields.length > 0 ? invalidInput(fields) : undefined
}

export function invalidInput(fields: FieldProblem[]): Rejection {
  return { code: 'invalid_input', message: `${fields.map(({ message }) => message).join('. ')}.`, fields }
}
