import { z } from 'zod'
import { limits } from '../../limits'
import { findPeople, readMatches, requireSomebody } from '../assignees'
import { fieldsSchema, namesOf } from '../fields'
import { defineKind, leave } from '../kind'
import { scheduleSchema } from '../schedule/schema'
import { shapeOfForm } from '../shapes'

export const trigger = defineKind({
  title: 'Trigger',
  description: 'Starts a request from a form, the API, a webhook or a schedule.',
  look: { icon: 'Zap', family: 'boundary' },
  config: z.strictObject({
    fields: fieldsSchema.default([]),
    schedules: z.array(scheduleSchema).max(limits.schedules.perWorkflow).default([]),
  }),
  blank: { fields: [] },
  canFail: false,
  ports: () => ['out'],
  fields: ({ fields }) => fields,
  output: ({ fields }) => namesOf(fields),
  outputShape: ({ fields }) => shapeOfForm(fields),

  // A request that is sent back to its start goes to its requester, to be put right and submitted again.
  run: (_, { earlier, requester, input }) =>
    earlier ? findPeople([requester.email]) : { ...leave('out', input), isSubmission: true },
  onResult: (_, result) => ({
    type: 'ask',
    // Nobody stands in for a requester, or the approver could end up writing what they approve.
    seats: [requireSomebody(readMatches(result)).map(({ person }) => ({ person }))],
    terms: { decisions: ['submit'], title: 'Your request was sent back' },
  }),
  onAnswer: (_, { values = {} }) => ({ ...leave('out', values), isSubmission: true }),
  onSkip: (_, __, { input }) => leave('out', input),
})
