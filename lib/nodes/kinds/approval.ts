import { z } from 'zod'
import { listOf, objectOf, TEXT } from '../../expression/shape'
import type { Json } from '../../value'
import {
  candidatesIn,
  cannotAsk,
  findPeople,
  isUnmatched,
  type Match,
  readMatches,
  requireSomebody,
  resolveAssignees,
} from '../assignees'
import {
  type Answer,
  type Ask,
  type Decision,
  defineKind,
  leave,
  type Outcome,
  type StepContext,
  timeOut,
} from '../kind'
import { PERSON } from '../shapes'
import { taskFormulas, taskSettings, termsOf } from '../task-settings'

const config = taskSettings.extend({
  rule: z
    .union(
      [z.enum(['any', 'all', 'sequence']), z.number().int().min(1)],
      'must be "any", "all", "sequence" or a whole number from 1',
    )
    .default('any'),
  allowRequester: z.boolean().default(false),
})

export const approval = defineKind({
  title: 'Approval',
  description: 'Asks people to approve or reject.',
  look: { icon: 'UserCheck', family: 'people' },
  config,
  blank: { assignees: [] },
  canFail: true,
  waits: true,
  ports: () => ['approved', 'rejected', 'sent_back', 'timeout'],
  portsNeedingEdge: ['sent_back', 'timeout'],
  formulas: (config) => taskFormulas(config),
  output: () => ['decision', 'answers'],
  outputShape: () =>
    objectOf({
      decision: { ...TEXT, choices: ['approved', 'rejected', 'sent_back', 'timeout'] },
      answers: listOf(
        objectOf({
          by: PERSON,
          onBehalfOf: { ...PERSON, isOptional: true },
          at: TEXT,
          decision: { ...TEXT, choices: ['approve', 'reject', 'send_back'] },
          comment: { ...TEXT, isOptional: true },
        }),
      ),
    }),

  run: ({ assignees }, context) => findPeople(resolveAssignees(assignees, context)),

  onResult: (config, result, context) => {
    const barred = config.allowRequester ? undefined : context.requester.id
    const decisions: Decision[] = [
      'approve',
      'reject',
      ...(context.hasEdge('sent_back') ? (['send_back'] as const) : []),
    ]
    const terms = { ...termsOf(config, context), decisions, barred }
    return { type: 'ask', ...seatingOf(config.rule, readMatches(result), barred), terms }
  },

  onAnswer: ({ rule }, { answers, unanswered }, context) => {
    const decide = (port: string): Outcome => conclude(port, outputOf(port, answers), context)
    const latest = answers.at(-1)
    if (latest?.decision === 'send_back') {
      return {
        ...leave('sent_back', outputOf('sent_back', answers)),
        remark: { by: latest.by, comment: latest.comment },
      }
    }
    const approvals = answers.filter((answer) => answer.decision === 'approve').length
    if (rule === 'any') return decide(approvals > 0 ? 'approved' : 'rejected')

    const needed = typeof rule === 'number' ? rule : answers.length + unanswered
    if (approvals >= needed) return decide('approved')
    return approvals + unanswered < needed ? decide('rejected') : undefined
  },

  onDue: (_, { answers }, context) =>
    timeOut(context, 'The approval was not decided in time', outputOf('timeout', answers)),

  onSkip: (_, { ports: [port = 'approved'], output }, context) => conclude(port, output ?? outputOf(port, []), context),
})

type Rule = z.infer<typeof config>['rule']

function seatingOf(rule: Rule, found: Match[], barred: string | undefined): Pick<Ask, 'seats' | 'upcoming'> {
  requireSomebody(found)
  const matches = found.map((match) => ({
    ...match,
    candidates: match.candidates.filter(({ person }) => person.id !== barred),
  }))
  const candidates = candidatesIn(matches)
  if (candidates.length === 0) {
    throw cannotAsk(found, 'The only assignee is the requester, who may not approve their own request')
  }
  // Going on without someone would quietly lower the bar.
  if ((rule === 'all' || rule === 'sequence') && found.some(isUnmatched)) {
    throw cannotAsk(found, 'All assignees must approve, but one is not an active user')
  }
  if (typeof rule === 'number' && candidates.length < rule) {
    throw cannotAsk(found, `${rule} approvals are needed, and there are fewer people to ask`, 'too_few_assignees')
  }
  if (rule !== 'sequence') return { seats: rule === 'any' ? [candidates] : candidates.map((candidate) => [candidate]) }

  const soleOf = ({ candidates: [first, ...others] }: Match): string | undefined =>
    others.length === 0 ? first?.person.id : undefined
  const isRepeat = (match: Match, place: number): boolean =>
    soleOf(match) !== undefined && matches.findIndex((other) => soleOf(other) === soleOf(match)) < place
  const turns = matches.filter((match, place) => !isUnmatched(match) && !isRepeat(match, place))
  const upcoming = turns.slice(1).map((turn) => ({ assignee: turn.assignee, reservedFor: soleOf(turn) }))
  return { seats: turns.slice(0, 1).map((turn) => turn.candidates), upcoming }
}

function outputOf(port: string, answers: Answer[]): Json {
  return {
    decision: port,
    answers: answers.map(({ by, onBehalfOf, at, decision, comment }) => ({
      by: { ...by },
      onBehalfOf: onBehalfOf ? { ...onBehalfOf } : null,
      at: new Date(at).toISOString(),
      decision,
      comment,
    })),
  }
}

function conclude(port: string, output: Json, context: StepContext): Outcome {
  if (port === 'rejected' && !context.hasEdge(port)) {
    return { type: 'finish', status: 'rejected', result: null, port, output }
  }
  return leave(port, output)
}
