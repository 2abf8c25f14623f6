import { z } from 'zod'
import { fieldsSchema } from '../fields'
import { defineKind, leave } from '../kind'

export const trigger = defineKind({
  title: 'Trigger',
  description: 'Starts a request from a form or the API.',
  config: z.strictObject({ fields: fieldsSchema.default([]) }),
  blank: { fields: [] },
  canFail: false,
  ports: () => ['out'],
  output: ({ fields }) => (fields.length > 0 ? fields.map((field) => field.name) : 'any'),
  run: (_, context) => leave('out', context.input),
})
