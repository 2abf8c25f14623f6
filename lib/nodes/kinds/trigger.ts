import { z } from 'zod'
import { fieldsSchema, namesOf } from '../fields'
import { defineKind, leave } from '../kind'
import { shapeOfForm } from '../shapes'

export const trigger = defineKind({
  title: 'Trigger',
  description: 'Starts a request from a form or the API.',
  config: z.strictObject({ fields: fieldsSchema.default([]) }),
  blank: { fields: [] },
  canFail: false,
  ports: () => ['out'],
  fields: ({ fields }) => fields,
  output: ({ fields }) => namesOf(fields),
  outputShape: ({ fields }) => shapeOfForm(fields),
  run: (_, context) => ({ ...leave('out', context.input), isSubmission: true }),
})
