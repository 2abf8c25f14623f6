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
  // After a move, the input may hold fields that the form no longer has.
  const toCheck = corrections.input && { ...askedFor(plan, scope.input ?? {}), ...corrections.input }
  const rejection = refuseCorrections(plan, toCheck, corrections.vars)
  if (rejection) return rejection

  scope.vars = { ...scope.vars, ...corrections.vars }
  if (!corrections.input) return
  const input = { ...scope.input, ...corrections.input }
  scope.input = input
  scope.outputs = { ...scope.outputs, [plan.start.id]: input }
  if (!parent) turn.emit({ type: 'input_corrected', input })
}

/** Without the fields that the form of this version does not have. */
export function askedFor({ fields }: Plan, data: JsonObject): JsonObject {
  const isAskedFor = (name: string): boolean => fields.length === 0 || fields.some((field) => field.name === name)
  return Object.fromEntries(Object.entries(data).filter(([name]) => isAskedFor(name)))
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
