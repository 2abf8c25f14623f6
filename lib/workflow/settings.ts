import { z } from 'zod'

export const settingsSchema = z.strictObject({
  /** What a failure that nothing handles does to the request. */
  onError: z.enum(['block', 'fail']).default('block'),
  /** What loop protection does when it trips. */
  onRunaway: z.enum(['complete', 'block']).default('complete'),
})

export type WorkflowSettings = z.infer<typeof settingsSchema>
