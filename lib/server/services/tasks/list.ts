import { z } from 'zod'
import type { Actor } from '../../auth/actor'
import { runtime } from '../../runtime/current'
import { parseId, parseInput } from '../input'
import { type Page, pagingByNumber, toPage } from '../paging'
import { type InboxTask, toInboxTask, withRequest } from './views'

const filters = z.object({ ...pagingByNumber, request: z.string().transform(parseId).optional() })

/** The actor's open tasks, oldest first. */
export async function listTasks(actor: Actor, query: unknown = {}): Promise<Page<InboxTask>> {
  const { after, limit, request } = parseInput(filters, query)
  const rows = await runtime().db.task.findMany({
    where: { assigneeId: actor.id, status: 'open', requestId: request, number: { gt: after } },
    include: withRequest,
    orderBy: { number: 'asc' },
    take: limit + 1,
  })
  return toPage(
    rows,
    limit,
    ({ number }) => number,
    (row) => toInboxTask(row, actor),
  )
}
