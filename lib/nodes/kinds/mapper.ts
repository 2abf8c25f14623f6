import { z } from 'zod'
import { defineKind, formula, leave } from '../kind'
import { source } from '../settings'

export const mapper = defineKind({
  title: 'Mapper',
  description: 'Shapes data with an expression.',
  look: { icon: 'Braces', family: 'data' },
  config: z.strictObject({ value: source }),
  blank: { value: '' },
  canFail: true,
  isPlumbing: true,
  ports: () => ['out'],
  formulas: ({ value }) => formula('expression', 'value', value),
  output: () => 'any',
  outputShape: ({ value }, infer) => infer(value),
  run: ({ value }, context) => leave('out', context.evaluate(value, 'Value')),
})
