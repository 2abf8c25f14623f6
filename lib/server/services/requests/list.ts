import { z } from 'zod'
import type { Actor } from '../../auth/actor'
import { toLabel } from '../../db/text'
import type { Prisma } from '../../db/types'
import { runtime } from '../../runtime/current'
import { parseInput, rowNumber } from '../input'
import { type Page, pagingByNumber, toPage } from '../paging'
import { requestsVisibleTo } from '../rights'
import { containing } from '../search'
import { toRequestSummary, withNames } from './find'
import type { RequestSummary } from './views'

const filters = z.object({
  ...pagingByNumber,
  workflow: z.string().transform(toLabel).optional(),
  status: z.enum(['running', 'blocked', 'completed', 'rejected', 'withdrawn', 'failed', 'cancelled']).optional(),
  requester: z.literal('me').optional(),
  q: z.string().trim().max(200).transform(toLabel).optional(),
})

/** Newest first. */
export async function listRequests(actor: Actor, query: unknown = {}): Promise<Page<RequestSummary>> {
  const { after, limit, workflow, status, requester, q } = parseInput(filters, query)
  const rows = await runtime().db.request.findMany({
    where: {
      number: { lt: after },
      workflowKey: workflow,
      status,
      requesterId: requester && actor.id,
      AND: [requestsVisibleTo(actor), q ? matching(q) : {}],
    },
    include: withNames,
    orderBy: { number: 'desc' },
    take: limit + 1,
  })
  return toPage(rows, limit, ({ number }) => number, toRequestSummary)
}

/** Search never reaches request data, so it cannot be used to test whether some value is in the system. */
function matching(words: string): Prisma.RequestWhereInput {
  const contains = containing(words)
  const number = rowNumber.safeParse(Number(words.replace(/^#/, '')))
  return {
    OR: [
      { id: words.toLowerCase() },
      ...(number.success ? [{ number: number.data }] : []),
      { workflowKey: contains },
      { version: { name: contains } },
      { errorCode: contains },
      { errorNode: contains },
      { errorMessage: contains },
    ],
  }
}
