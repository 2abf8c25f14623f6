import type { RequestFacts } from '../../nodes/request-facts'
import type { StartLimit } from '../../workflow/settings'
import { lock } from './lock'
import type { Transaction } from './types'

/** Rolls back the transaction that would have added the request. */
export class TooManyStarts extends Error {
  constructor(
    readonly limit: StartLimit,
    readonly freeAt: number,
  ) {
    super('The requester has started too many')
  }
}

export function lockStarts(transaction: Transaction, { workflow, requester }: RequestFacts): Promise<void> {
  return lock(transaction, `starts ${workflow} ${requester.id}`)
}

/** Needs `lockStarts`. A fork is an admin's doing, and a form that a sync block handed back started nothing. */
export async function requireStartLeft(
  transaction: Transaction,
  facts: RequestFacts,
  limit: StartLimit,
): Promise<void> {
  const oldestThatFills = await transaction.request.findFirst({
    where: {
      requesterId: facts.requester.id,
      workflowKey: facts.workflow,
      createdAt: { gt: new Date(Date.parse(facts.startedAt) - limit.per) },
      id: { not: facts.id },
      originId: null,
      OR: [{ submission: null }, { submission: 'checking' }],
    },
    orderBy: { createdAt: 'desc' },
    skip: limit.count - 1,
    select: { createdAt: true },
  })
  if (oldestThatFills) throw new TooManyStarts(limit, oldestThatFills.createdAt.getTime() + limit.per)
}
