import { z } from 'zod'
import { listOf, objectOf, TEXT } from '../../expression/shape'
import type { Json } from '../../value'
import { ask, cannotAsk, findPeople, readPeopleFound, taskFormulas, taskSettings } from '../assignees'
import { type Answer, type Decision, defineKind, leave, type Outcome, type StepContext, timeOut } from '../kind'
import { PERSON } from '../shapes'

const config = taskSettings.extend({
  rule: z
    .union([z.enum(['any', 'all']), z.number().int().min(1)], 'must be "any", "all" or a whole number from 1')
    .default('any'),
  allowRequester: z.boolean().default(false),
})

export const approval = defineKind({
  title: 'Approval',
  description: 'Asks people to approve or reject.',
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
          at: TEXT,
          decision: { ...TEXT, choices: ['approve', 'reject', 'send_back'] },
          comment: { ...TEXT, isOptional: true },
        }),
      ),
    }),

  run: ({ assignees }, context) => findPeople(assignees, context),

  onResult: (config, result, context) => {
    const { rule, allowRequester } = config
    const found = readPeopleFound(result)
    const people = found.people.filter((person) => allowRequester || person.id !== context.requester.id)

    if (people.length === 0) {
      throw cannotAsk(found, 'The only assignee is the requester, who may not approve their own request')
    }
    // Going on without someone would quietly lower the bar.
    if (rule === 'all' && found.unmatched.length > 0) {
      throw cannotAsk(found, 'All assignees must approve, but one is not an active user')
    }
    if (typeof rule === 'number' && people.length < rule) {
      throw cannotAsk(found, `${rule} approvals are needed, and there are fewer people to ask`, 'too_few_assignees')
    }
    const decisions: Decision[] = ['approve', 'reject']
    return ask(people, context.hasEdge('sent_back') ? [...decisions, 'send_back'] : decisions, config, context)
  },

  onAnswer: ({ rule }, { answers, unanswered }, context) => {
    const decide = (port: string): Outcome => conclude(port, outputOf(port, answers), context)
    if (answers.at(-1)?.decision === 'send_back') return decide('sent_back')
    const approvals = answers.filter((answer) => answer.decision === 'approve').length
    if (rule === 'any') return decide(approvals > 0 ? 'approved' : 'rejected')

    const needed = rule === 'all' ? answers.length + unanswered : rule
    if (approvals >= needed) return decide('approved')
    return approvals + unanswered < needed ? decide('rejected') : undefined
  },

  onDue: (_, { answers }, context) =>
    timeOut(context, 'The approval was not decided in time', outputOf('timeout', answers)),

  onSkip: (_, { ports: [port = 'approved'], output }, context) => conclude(port, output ?? outputOf(port, []), context),
})

function outputOf(port: string, answers: Answer[]): Json {
  return {
    decision: port,
    answers: answers.map(({ by, at, decision, comment }) => ({
      by: { ...by },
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
