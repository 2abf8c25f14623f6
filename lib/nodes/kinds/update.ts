import { z } from 'zod'
import { defineKind, formula } from '../kind'
import { applyWrite, operations, type VariableWrite } from '../reducers'
import { fieldName, source } from '../settings'

const change = z.strictObject({ name: fieldName, op: z.enum(operations).default('set'), value: source })

export const update = defineKind({
  title: 'Update',
  description: "Changes the request's variables.",
  look: { icon: 'Variable', family: 'data' },
  config: z.strictObject({ set: z.array(change).min(1) }),
  blank: { set: [{ name: '', value: '' }] },
  canFail: true,
  isPlumbing: true,
  ports: () => ['out'],
  formulas: ({ set }) => set.flatMap(({ value }, index) => formula('expression', `set.${index}.value`, value)),

  // Each change sees those above it. The engine applies them together, so a failure leaves none half made.
  run: ({ set }, context) => {
    const writes: VariableWrite[] = []
    let { vars } = context
    for (const { name, op, value } of set) {
      const previous = writes.at(-1)
      if (previous) vars = applyWrite(vars, previous)
      writes.push({ name, op, value: context.evaluate(value, `Value for ${name}`, { vars }) })
    }
    return { type: 'leave', ports: ['out'], writes }
  },
})
