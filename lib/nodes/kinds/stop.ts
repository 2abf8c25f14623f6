import { z } from 'zod'
import { defineKind } from '../kind'

export const stop = defineKind({
  title: 'Stop',
  description: 'Ends this path, and lets the others go on.',
  look: { icon: 'CircleStop', family: 'boundary' },
  config: z.strictObject({}),
  blank: {},
  canFail: false,
  isPlumbing: true,
  ports: () => [],
  run: () => ({ type: 'leave', ports: [] }),
})
