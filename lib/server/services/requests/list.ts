import { z } from 'zod'
import { limits } from '../../../limits'
import { type Actor, toPerson } from '../../auth/actor'
import { toLabel } from '../../db/text'
import type { Prisma } from '../../db/types'
import { runtime } from '../../runtime/current'
import { requestsVisibleTo } from '../access/held'
import { parseId, parseInput } from '../input'
import { type Page, pagingByNumber, toPage } from '../paging'
import { containing, numberIn } from '../search'
import { toRequestSummary, withNames } from './find'
import { sightOf } from './sight'
import { veilOf } from './veil'
import type { ListedRequest, RequestSummary } from './views'

export const requestFilters = z.object({
  ...pagingByNumber,
  workflow: z.string().transform(toLabel).optional(),
  status: z.enum(['running', 'blocked', 'completed', 'rejected', 'withdrawn', 'failed', 'cancelled']).optional(),
  state: z.enum(['open', 'closed']).optional(),
  requester: z.literal('me').optional(),
  asked: z.literal('me').optional(),
  bulk: z.string().transform(parseId).optional(),
  q: z.string().trim().max(200).transform(toLabel).optional(),
})

/** Newest first. */
export async function listRequests(actor: Actor, query: unknown = {}): Promise<Page<ListedRequest>> {
  const { after, limit, workflow, status, state, requester, asked, bulk, q } = parseInput(requestFilters, query)
  const rows = await runtime().db.request.findMany({
    where: {
      number: { lt: after },
      workflowKey: workflow,
      status,
      closedAt: state && (state === 'open' ? null : { not: null }),
      requesterId: requester && actor.id,
      tasks: asked && { some: { assigneeId: actor.id } },
      bulkRow: bulk === undefined ? undefined : { bulkId: bulk },
      AND: [await requestsVisibleTo(actor), q ? matching(q) : {}],
    },
    include: withNames,
    orderBy: { number: 'desc' },
    take: limit + 1,
  })
  const { items, next } = toPage(rows, limit, ({ number }) => number, toRequestSummary)
  const told = await Promise.all(items.map((request) => asToldTo(actor, request)))
  return { items: await withHolders(actor, told), next }
}

async function asToldTo(actor: Actor, request: RequestSummary): Promise<RequestSummary> {
  if (!request.error && !request.override) return request
  return (await veilOf(request, await sightOf(actor, request))).overRequest(request)
}

async function withHolders(actor: Actor, requests: RequestSummary[]): Promise<ListedRequest[]> {
  const open = requests.filter(({ closedAt }) => closedAt === null).map(({ id }) => id)
  const tasks = await runtime().db.task.findMany({
    where: { requestId: { in: open }, status: 'open' },
    select: { id: true, requestId: true, assignee: withNames.requester },
    orderBy: { number: 'asc' },
  })
  const byRequest = new Map(open.map((id): [string, typeof tasks] => [id, []]))
  for (const task of tasks) byRequest.get(task.requestId)?.push(task)
  return requests.map((request) => {
    const own = byRequest.get(request.id) ?? []
    const people = [...new Map(own.map(({ assignee }) => [assignee.id, assignee])).values()]
    const holders = people.slice(0, limits.holdersListed).map(toPerson)
    const myTask = own.find(({ assignee }) => assignee.id === actor.id)?.id ?? null
    return { ...request, holders, moreHolders: people.length - holders.length, myTask }
  })
}

/** Search never reaches request data, so it cannot be used to test whether some value is in the system. */
function matching(words: string): Prisma.RequestWhereInput {
  const contains = containing(words)
  return {
    OR: [
      { id: words.toLowerCase() },
      ...numberIn(words),
      { workflowKey: contains },
      { version: { name: contains } },
      { errorCode: contains },
      { errorNode: contains },
      { errorMessage: contains },
    ],
  }
}
