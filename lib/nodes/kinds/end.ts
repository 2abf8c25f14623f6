import { z } from 'zod'
import { defineKind, formula } from '../kind'
import { source } from '../settings'

export const end = defineKind({
  title: 'End',
  description: 'Ends the request, with a result.',
  look: { icon: 'Flag', family: 'boundary' },
  config: z.strictObject({
    status: z.enum(['completed', 'rejected', 'failed']).default('completed'),
    output: source.optional(),
  }),
  blank: {},
  canFail: true,
  ports: () => [],
  formulas: ({ output }) => formula('expression', 'output', output),
  joining: ({ status }) => (status === 'completed' ? 'all' : 'eager'),
  run: ({ status, output }, context) => ({
    type: 'finish',
    status,
    result: output === undefined ? null : context.evaluate(output, 'Output'),
  }),
  onSkip: ({ status }, { output }) => ({ type: 'finish', status, result: output }),
})
