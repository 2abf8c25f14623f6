import { z } from 'zod'
import { defineKind, leave } from '../kind'

export const merge = defineKind({
  title: 'Merge',
  description: 'Waits for all paths, or goes on with the first.',
  look: { icon: 'Merge', family: 'flow' },
  config: z.strictObject({ mode: z.enum(['all', 'first']).default('all') }),
  blank: {},
  canFail: false,
  isPlumbing: true,
  ports: () => ['out'],
  joining: ({ mode }) => mode,
  run: () => leave('out'),
})
