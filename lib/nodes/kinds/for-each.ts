import { z } from 'zod'
import { listOf, objectOf } from '../../expression/shape'
import { limits } from '../../limits'
import { typeOf } from '../../value'
import { StepFailure } from '../failure'
import { defineKind, formula, leave } from '../kind'
import { BODY_PORT } from '../ports'
import { source, wholeNumberIn } from '../settings'

export const forEach = defineKind({
  title: 'For Each',
  description: 'Runs the nodes inside for each item of a list.',
  look: { icon: 'Repeat', family: 'flow' },
  config: z.strictObject({
    items: source,
    collect: source.optional(),
    concurrency: wholeNumberIn(limits.forEachItemsAtOnce),
    maxIterations: wholeNumberIn(limits.forEachItems),
  }),
  blank: { items: '' },
  canFail: true,
  container: 'loop',
  ports: () => [BODY_PORT, 'out'],
  formulas: ({ items, collect }) => [
    ...formula('expression', 'items', items),
    ...formula('expression', 'collect', collect).map((found) => ({ ...found, seesIteration: true })),
  ],
  output: () => ['results'],
  outputShape: ({ collect }, infer) => objectOf({ results: listOf(infer(collect)) }),

  run: ({ items: source, concurrency, maxIterations }, context) => {
    const items = context.evaluate(source, 'Items')
    if (!Array.isArray(items)) {
      throw new StepFailure({
        code: 'type_mismatch',
        message: `Items: a list is needed, and this is of type ${typeOf(items)}`,
      })
    }
    if (items.length > maxIterations) {
      const message = `The list has more than the ${maxIterations} items that this loop allows`
      throw new StepFailure({ code: 'max_iterations', message, detail: `It has ${items.length} items` })
    }
    return { type: 'loop', items, atOnce: concurrency, maxIterations }
  },
  onIterationEnd: ({ collect }, context) => ({
    result: collect === undefined ? null : context.evaluate(collect, 'Collect'),
  }),
  onLoopEnd: (_, { results }) => leave('out', { results }),
})
