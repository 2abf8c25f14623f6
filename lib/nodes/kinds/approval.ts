import { z } from 'zod'
import { limits } from '../../limits'
import type { Json } from '../../value'
import { assigneesSchema, findPeople, readPeopleFound } from '../assignees'
import { StepFailure } from '../failure'
import { type Answer, defineKind, formula, leave, type Outcome, type StepContext } from '../kind'
import { duration, source } from '../settings'

const config = z.strictObject({
  assignees: assigneesSchema,
  rule: z
    .union([z.enum(['any', 'all']), z.number().int().min(1)], 'must be "any", "all" or a whole number from 1')
    .default('any'),
  /** What the inbox shows. By default, the node's name. */
  title: source.optional(),
  timeout: duration({ ...limits.waitMs, min: 1 }).optional(),
  allowRequester: z.boolean().default(false),
})

export const approval = defineKind({
  title: 'Approval',
  description: 'Asks people to approve or reject.',
  config,
  blank: { assignees: [] },
  canFail: true,
  ports: () => ['approved', 'rejected', 'sent_back', 'timeout'],
  portsNeedingEdge: ['sent_back', 'timeout'],
  formulas: ({ assignees, title }) => [
    ...assignees.flatMap((assignee, index) => formula('text', `assignees.${index}`, assignee)),
    ...formula('text', 'title', title),
  ],
  output: () => ['decision', 'answers'],

  run: ({ assignees }, context) => findPeople(assignees, context),

  onResult: ({ rule, title, timeout, allowRequester }, result, context) => {
    const found = readPeopleFound(result)
    const people = found.people.filter((person) => allowRequester || person.id !== context.requester.id)
    const detail = found.unmatched.length > 0 ? `Nobody matches: ${found.unmatched.join(', ')}` : undefined
    const refuse = (code: string, message: string): never => {
      throw new StepFailure({ code, message, detail })
    }

    if (found.people.length === 0) refuse('no_assignee', 'There is nobody to ask: no assignee is an active user')
    if (people.length === 0)
      refuse('no_assignee', 'The only assignee is the requester, who may not approve their own request')
    // Going on without someone would quietly lower the bar.
    if (rule === 'all' && detail) refuse('no_assignee', 'All assignees must approve, but one is not an active user')
    if (typeof rule === 'number' && people.length < rule) {
      refuse('too_few_assignees', `${rule} approvals are needed, and there are fewer people to ask`)
    }
    return {
      type: 'ask',
      people,
      title: title === undefined ? null : context.text(title, 'Title'),
      decisions: context.hasEdge('sent_back') ? ['approve', 'reject', 'send_back'] : ['approve', 'reject'],
      dueAt: timeout === undefined ? null : context.now + timeout,
    }
  },

  onAnswer: ({ rule }, { answers, unanswered }, context) => {
    if (answers.at(-1)?.decision === 'send_back') return decide('sent_back', answers, context)
    const approvals = answers.filter((answer) => answer.decision === 'approve').length
    if (rule === 'any') return decide(approvals > 0 ? 'approved' : 'rejected', answers, context)

    const needed = rule === 'all' ? answers.length + unanswered : rule
    if (approvals >= needed) return decide('approved', answers, context)
    if (approvals + unanswered < needed) return decide('rejected', answers, context)
    return undefined
  },

  onDue: (_, { answers }, context) => {
    if (context.hasEdge('timeout')) return decide('timeout', answers, context)
    throw new StepFailure({ code: 'timeout', message: 'The approval was not decided in time' })
  },

  onSkip: (_, { ports: [port = 'approved'], output }, context) =>
    conclude(port, output ?? { decision: port, answers: [] }, context),
})

function decide(port: string, answers: Answer[], context: StepContext): Outcome {
  const output: Json = {
    decision: port,
    answers: answers.map(({ by, at, decision, comment }) => ({
      by: { ...by },
      at: new Date(at).toISOString(),
      decision,
      comment,
    })),
  }
  return conclude(port, output, context)
}

function conclude(port: string, output: Json, context: StepContext): Outcome {
  if (port === 'rejected' && !context.hasEdge(port)) {
    return { type: 'finish', status: 'rejected', result: null, port, output }
  }
  return leave(port, output)
}
