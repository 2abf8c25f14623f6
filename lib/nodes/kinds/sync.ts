import { z } from 'zod'
import { limits } from '../../limits'
import { defineKind } from '../kind'
import { BODY_PORT } from '../ports'
import { duration } from '../settings'

export const sync = defineKind({
  title: 'Sync block',
  description: 'Runs the nodes inside straight through: all or nothing.',
  look: { icon: 'ShieldCheck', family: 'flow' },
  config: z.strictObject({
    failOnError: z.boolean().default(true),
    timeout: duration(limits.syncBudgetMs).default(limits.syncBudgetMs.default),
  }),
  blank: {},
  canFail: true,
  container: 'sync',
  ports: () => [BODY_PORT, 'out'],
  run: ({ failOnError, timeout }) => ({ type: 'sync', budgetMs: timeout, failOnError }),
})
