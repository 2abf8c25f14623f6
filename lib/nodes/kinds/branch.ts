import { z } from 'zod'
import { limits } from '../../limits'
import { defineKind } from '../kind'
import { wholeNumber } from '../settings'

export const branch = defineKind({
  title: 'Branch',
  description: 'Starts several paths side by side.',
  look: { icon: 'GitFork', family: 'flow' },
  config: z.strictObject({ concurrency: wholeNumber(limits.branchPathsAtOnce).optional() }),
  blank: {},
  canFail: false,
  isPlumbing: true,
  ports: () => ['out'],
  run: ({ concurrency }) => ({ type: 'leave', ports: ['out'], pathsAtOnce: concurrency }),
})
