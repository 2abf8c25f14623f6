import { z } from 'zod'
import { defineKind } from '../kind'

export const stop = defineKind({
  title: 'Stop',
  description: 'Ends this path, and lets the others go on.',
  config: z.strictObject({}),
  blank: {},
  canFail: false,
  ports: () => [],
  run: () => ({ type: 'leave', ports: [] }),
})
