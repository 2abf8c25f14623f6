// What a task shows of the forms that were filled in before it.
import { keepDeclared } from '../../nodes/fields'
import { accessKey, type FieldAccess, hidesAField } from '../../nodes/task-settings'
import { isEqual, isObject, type Json, type JsonObject, own } from '../../value'
import { type Frame, framesInWorkflow, type Place, workflowFrame } from '../frames'
import type { ShownForm } from '../messages'
import type { Turn } from '../turn'

/** The frame that holds what was filled in at a node, as seen from `frame`. */
export function frameHolding(frame: Frame, node: string): Frame | undefined {
  return framesInWorkflow(frame).find(({ scope }) => isObject(own(scope.outputs, node)))
}

export function formsShownAt({ frame, step }: Place, access: FieldAccess = {}): ShownForm[] {
  const { plan } = frame
  const earlier = plan.graph.upstream(step.node)
  const filled = [plan.start, ...plan.forms.filter((form) => form !== plan.start)].filter(({ id }) => earlier.has(id))

  return filled.flatMap(({ id, name, kind, config }) => {
    const declared = kind.fields?.(config) ?? []
    const all = frameHolding(frame, id)?.scope.outputs[id] as JsonObject | undefined
    if (!all) return []
    const levelOf = (field: string): FieldAccess[string] => own(access, accessKey(id, field, plan.start.id)) ?? 'read'
    const fields = declared.filter((field) => levelOf(field.name) !== 'hidden')
    const entries = Object.entries(keepDeclared(declared, all))
    const visible = entries.filter(([field]) => levelOf(field) !== 'hidden')
    // The very same object where nothing is left out, so that it is stored only once.
    const values = visible.length === Object.keys(all).length ? all : Object.fromEntries(visible)
    const editable = fields.map((field) => field.name).filter((field) => levelOf(field) === 'edit')
    const isEmpty = visible.length === 0 && editable.length === 0
    return isEmpty ? [] : { node: id, name, isTrigger: id === plan.start.id, fields, values, editable }
  })
}

/** A caller has no say in the tasks of its sub-workflows. So what it hides from anybody is hidden from their people. */
export function isCalledByHider(frame: Frame): boolean {
  const caller = workflowFrame(frame).parent?.frame
  if (!caller) return false
  const hides = caller.plan.nodes.some(({ config }) => hidesAField((config as { access?: FieldAccess }).access))
  return hides || isCalledByHider(caller)
}

/** Makes a change to submitted values, and shows it on every open task that it touches. */
export function keepingTasksCurrent<Result>(turn: Turn, change: () => Result): Result {
  const asking = turn.places().filter(({ step }) => step.asking)
  const shownAt = (place: Place): ShownForm[] => formsShownAt(place, place.step.asking?.terms.access)
  const valuesIn = (forms: ShownForm[]): Json => forms.map(({ values }) => values)
  const before = asking.map((place) => valuesIn(shownAt(place)))
  const result = change()

  for (const [index, place] of asking.entries()) {
    const { step } = place
    const forms = shownAt(place)
    if (!step.asking || isEqual(before[index] ?? null, valuesIn(forms))) continue
    const revision = step.asking.revision + 1
    step.asking = { ...step.asking, revision }
    for (const { id, answer } of step.tasks ?? [])
      if (!answer) turn.emit({ type: 'task_updated', task: id, forms, revision })
  }
  return result
}
