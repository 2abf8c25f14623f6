import { z } from 'zod'
import { limits } from '../../limits'
import type { Json } from '../../value'
import { describeDuration } from '../duration'
import { StepFailure } from '../failure'
import { defineKind, formula, leave } from '../kind'
import { duration, source } from '../settings'

const config = z
  .strictObject({ duration: duration(limits.waitMs).optional(), until: source.optional() })
  .refine(({ duration, until }) => (duration === undefined) !== (until === undefined), {
    path: ['duration'],
    message: 'or a time to wait until must be set, but not both',
  })

/** A time without an offset would mean different moments to different people, so it is not taken. */
const moment = z.union([
  z.iso.date(),
  z.iso.datetime({ offset: true }),
  z.iso.datetime({ offset: true, precision: -1 }),
])

export const delay = defineKind({
  title: 'Delay',
  description: 'Waits for a while, or until a time.',
  look: { icon: 'Timer', family: 'outside' },
  config,
  blank: { duration: 'PT1H' },
  canFail: true,
  waits: true,
  ports: () => ['out'],
  formulas: ({ until }) => formula('expression', 'until', until),

  run: ({ duration = 0, until }, context) => {
    const dueAt = until === undefined ? context.now + duration : toTime(context.evaluate(until, 'Until'))
    if (dueAt - context.now > limits.waitMs.max) {
      const message = `Until: the time is more than ${describeDuration(limits.waitMs.max)} away`
      throw new StepFailure({ code: 'invalid_argument', message })
    }
    return dueAt > context.now ? { type: 'wait', dueAt } : leave('out')
  },
  onDue: () => leave('out'),
})

function toTime(value: Json): number {
  const written = moment.safeParse(value)
  if (written.success) return Date.parse(written.data)
  const message = 'Until: a date, or a time with an offset such as 2027-03-01T09:00:00+01:00, is needed'
  throw new StepFailure({ code: 'type_mismatch', message })
}
