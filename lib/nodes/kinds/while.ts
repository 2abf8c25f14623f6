import { z } from 'zod'
import { NUMBER, objectOf } from '../../expression/shape'
import { limits } from '../../limits'
import { defineKind, leave } from '../kind'
import { BODY_PORT } from '../ports'
import { source, wholeNumberIn } from '../settings'

/** The condition's `index` is that of the iteration just ended, so before the first it is one less than 0. */
const BEFORE_FIRST = { index: -1 }

export const whileKind = defineKind({
  title: 'While',
  description: 'Repeats the nodes inside while a condition holds.',
  look: { icon: 'RefreshCw', family: 'flow' },
  config: z.strictObject({
    condition: source,
    check: z.enum(['before', 'after']).default('before'),
    maxIterations: wholeNumberIn(limits.whileIterations),
  }),
  blank: { condition: '' },
  canFail: true,
  container: 'loop',
  ports: () => [BODY_PORT, 'out'],
  formulas: ({ condition }) => [
    { setting: 'condition', language: 'expression', source: condition, seesIteration: true },
  ],
  output: () => ['iterations'],
  outputShape: () => objectOf({ iterations: NUMBER }),

  run: ({ condition, check, maxIterations }, context) => {
    const isOver = check === 'before' && !context.test(condition, 'Condition', BEFORE_FIRST)
    return isOver ? leave('out', { iterations: 0 }) : { type: 'loop', items: null, atOnce: 1, maxIterations }
  },
  onIterationEnd: ({ condition }, context) => ({ again: context.test(condition, 'Condition') }),
  onLoopEnd: (_, { iterations }) => leave('out', { iterations }),
})
