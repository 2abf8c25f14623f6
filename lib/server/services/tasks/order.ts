// The orders of the inbox. A cursor holds all that a task was sorted by, so it outlasts that task.
import { z } from 'zod'
import type { Prisma } from '../../db/types'
import { rowNumber } from '../input'
import type { TaskRow } from './views'

interface Cursor {
  number: number
  time: Date | null
}

interface Order {
  by: Prisma.TaskOrderByWithRelationInput[]
  after(cursor: Cursor): Prisma.TaskWhereInput
  cursorOf(task: TaskRow): string
}

export const cursor = z
  .string()
  .regex(/^\d+(_\d{1,14})?$/, 'must be the `next` of an earlier page')
  .transform((text) => text.split('_').map(Number))
  .transform(([number = 0, time]) => ({ number, time: time === undefined ? null : new Date(time) }))
  .pipe(z.object({ number: rowNumber, time: z.date().nullable() }))

function toCursor(number: number, time: Date | null = null): string {
  return time ? `${number}_${time.getTime()}` : String(number)
}

export const orders: Record<'oldest' | 'newest' | 'due' | 'closed', Order> = {
  oldest: {
    by: [{ number: 'asc' }],
    after: ({ number }) => ({ number: { gt: number } }),
    cursorOf: ({ number }) => toCursor(number),
  },
  newest: {
    by: [{ number: 'desc' }],
    after: ({ number }) => ({ number: { lt: number } }),
    cursorOf: ({ number }) => toCursor(number),
  },
  due: {
    by: [{ dueAt: { sort: 'asc', nulls: 'last' } }, { number: 'asc' }],
    after: ({ number, time }) => ({
      OR: [{ dueAt: time, number: { gt: number } }, ...(time ? [{ dueAt: { gt: time } }, { dueAt: null }] : [])],
    }),
    cursorOf: ({ number, dueAt }) => toCursor(number, dueAt),
  },
  closed: {
    by: [{ closedAt: 'desc' }, { number: 'desc' }],
    after: ({ number, time }) => ({
      OR: [{ closedAt: time, number: { lt: number } }, ...(time ? [{ closedAt: { lt: time } }] : [])],
    }),
    cursorOf: ({ number, closedAt }) => toCursor(number, closedAt),
  },
}
