import { z } from 'zod'
import { defineKind, timeOut } from '../kind'
import { waitTimeout } from '../settings'

export const callback = defineKind({
  title: 'Callback',
  description: 'Waits for an outside system to call back.',
  look: { icon: 'Webhook', family: 'outside' },
  config: z.strictObject({ timeout: waitTimeout }),
  blank: {},
  canFail: true,
  waits: true,
  ports: () => ['out', 'timeout'],
  portsNeedingEdge: ['timeout'],
  output: () => ['body'],

  run: ({ timeout }, context) => ({ type: 'listen', dueAt: timeout === undefined ? null : context.now + timeout }),
  onDue: (_, __, context) => timeOut(context, 'The callback did not come in time'),
})
