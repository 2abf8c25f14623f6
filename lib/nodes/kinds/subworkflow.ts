import { z } from 'zod'
import { defineKind, formula } from '../kind'
import { source } from '../settings'

export const subworkflow = defineKind({
  title: 'Sub-workflow',
  description: 'Runs another workflow, and waits for its result.',
  look: { icon: 'Workflow', family: 'flow' },
  config: z.strictObject({ workflow: z.string().min(1), input: source.optional() }),
  blank: { workflow: '' },
  canFail: true,
  ports: () => ['out'],
  formulas: ({ input }) => formula('expression', 'input', input),
  output: () => 'any',
  run: ({ workflow, input }, context) => ({
    type: 'call',
    workflow,
    input: input === undefined ? {} : context.evaluate(input, 'Input'),
  }),
})
