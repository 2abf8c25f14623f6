import { type FieldProblem, settleForm } from '../../nodes/fields'
import type { Answer } from '../../nodes/kind'
import { formContextOf } from '../../nodes/request-facts'
import { accessKey } from '../../nodes/task-settings'
import type { JsonObject } from '../../value'
import { amendForm, announceInput, holdValues } from '../amend'
import { behave } from '../behave'
import { invalidInput } from '../corrections'
import type { Frame, Place } from '../frames'
import { dropTasks } from '../lifecycle'
import type { Amendment, Command, Rejection } from '../messages'
import { edgesToGuards, startGuards } from '../submissions'
import { askingOf, closedBy, pollOf, recordAnswer, resumeIfAdopted } from '../tasks/asking'
import { callNextTurn } from '../tasks/chores'
import { findOpenTask } from '../tasks/find'
import { formsShownAt, frameHolding, keepingTasksCurrent } from '../tasks/shown'
import type { Turn } from '../turn'

type AnswerCommand = Extract<Command, { type: 'answer' }>

export function answerTask(turn: Turn, command: AnswerCommand): Rejection | undefined {
  const found = findOpenTask(turn, command)
  if ('code' in found) return found
  const { place, task } = found
  const { frame, step } = place
  const { by, decision, comment } = command
  const rejection = refuse(place, command) ?? applyEdits(turn, place, command)
  if (rejection) return rejection

  const { kind, config } = frame.plan.node(step.node)
  const form =
    kind.fields && settleForm(kind.fields(config), command.values ?? {}, formContextOf(turn.state.facts, turn.now))
  if (form?.problems.length) return invalidInput(form.problems)

  if (form) frame.scope.submittedAt = { ...frame.scope.submittedAt, [step.node]: turn.now }
  const answer: Answer = { by, onBehalfOf: task.onBehalfOf, at: turn.now, decision, comment }
  const guards = form ? edgesToGuards(place) : []
  if (form && guards.length > 0) {
    step.submission = {
      task: task.id,
      answer,
      inputBefore: step.node === frame.plan.start.id ? frame.scope.input : undefined,
    }
    holdValues(frame, step.node, form.values)
    startGuards(place, guards)
    turn.emit({ type: 'task_submitted', task: task.id })
    turn.agenda.add(frame)
    return
  }

  recordAnswer(turn, step, task.id, answer, form?.values)
  if (form) {
    holdValues(frame, step.node, form.values)
    announceInput(turn, frame, step.node)
  }
  behave(turn, place, (_, context) => {
    const outcome = kind.onAnswer?.(config, { ...pollOf(step), values: form?.values }, context)
    if (outcome) {
      dropTasks(turn, step, closedBy(answer))
      return outcome
    }
    resumeIfAdopted(turn, step)
    callNextTurn(turn, step)
    return undefined
  })
}

function refuse({ step }: Place, { decision, revision }: AnswerCommand): Rejection | undefined {
  const asking = askingOf(step)
  const { decisions } = asking.terms
  if (!decisions.includes(decision)) {
    const wanted = decisions.includes('submit') ? 'values' : `a decision: ${decisions.join(', ')}`
    return { code: 'decision_not_offered', message: `This task takes ${wanted}.` }
  }
  if (revision === undefined || revision === asking.revision) return undefined
  return {
    code: 'values_changed',
    message: 'The request was changed while you had it open. Look it over, and answer again.',
  }
}

function applyEdits(turn: Turn, place: Place, { edits = {}, by }: AnswerCommand): Rejection | undefined {
  if (Object.keys(edits).length === 0) return undefined
  const { frame, step } = place
  const forms = formsShownAt(place, askingOf(step).terms.access)
  const keyOf = (node: string, field: string): string => accessKey(node, field, frame.plan.start.id)
  const allowed = new Set(forms.flatMap(({ node, editable }) => editable.map((field) => keyOf(node, field))))
  const refused = Object.keys(edits).find((key) => !allowed.has(key))
  if (refused !== undefined) return invalidInput([{ field: refused, message: `This task cannot change "${refused}"` }])

  const problems: FieldProblem[] = []
  const amendments: Amendment[] = []
  keepingTasksCurrent(turn, () => {
    for (const { node, editable, fields } of forms) {
      const given = editable.filter((field) => Object.hasOwn(edits, keyOf(node, field)))
      if (given.length === 0) continue
      const changes = Object.fromEntries(given.map((field) => [field, edits[keyOf(node, field)]])) as JsonObject
      const amended = amendForm(turn, frameHolding(frame, node) as Frame, node, changes)
      const isShown = (path: string): boolean => fields.some(({ name }) => name === path.split('.')[0])
      problems.push(
        ...amended.problems.map(({ field, message }) =>
          isShown(field)
            ? { field: keyOf(node, field), message }
            : { field: '', message: 'This change does not fit a field that you cannot see' },
        ),
      )
      amendments.push(...amended.amendments)
    }
  })
  if (problems.length > 0) return invalidInput(problems)
  if (amendments.length > 0) turn.emit({ type: 'noted', kind: 'amended', step: step.number, by, amendments })
}
