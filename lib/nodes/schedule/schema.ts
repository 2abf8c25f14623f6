import { z } from 'zod'
import { limits } from '../../limits'
import { timeZone } from '../calendar'
import { source, wholeNumberIn } from '../settings'
import { toCron, WhenError } from './when'

const when = z
  .string()
  .max(limits.schedules.whenLength, { abort: true })
  .superRefine((text, context) => {
    try {
      toCron(text)
    } catch (error) {
      if (!(error instanceof WhenError)) throw error
      context.addIssue(error.message)
    }
  })

export const scheduleSchema = z.strictObject({
  when,
  timeZone,
  input: source.optional(),
  /** Which of the ticks that were missed still run: the latest, none, or the latest `catchUpLimit`. */
  catchUp: z.enum(['once', 'none', 'all']).default('once'),
  catchUpLimit: wholeNumberIn(limits.schedules.catchUp),
})

export type Schedule = z.infer<typeof scheduleSchema>
