import { z } from 'zod'
import { limits } from '../../limits'
import { defineKind } from '../kind'
import { wholeNumber } from '../settings'

export const branch = defineKind({
  title: 'Branch',
  description: 'Starts several paths side by side.',
  config: z.strictObject({ concurrency: wholeNumber(limits.branchPathsAtOnce).optional() }),
  blank: {},
  canFail: false,
  ports: () => ['out'],
  run: ({ concurrency }) => ({ type: 'leave', ports: ['out'], pathsAtOnce: concurrency }),
})
