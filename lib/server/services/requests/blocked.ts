import { z } from 'zod'
import type { Actor } from '../../auth/actor'
import { runtime } from '../../runtime/current'
import { parseInput } from '../input'
import { type Page, pagingByNumber, toPage } from '../paging'
import { requireAdmin } from '../rights'
import { toRequestSummary, withNames } from './find'
import { toStepView, withoutValues } from './steps'
import type { BlockedStep } from './views'

/** Oldest request first. A page holds `limit` requests, with every blocked step of each. */
export async function listBlockedSteps(actor: Actor, query: unknown = {}): Promise<Page<BlockedStep>> {
  requireAdmin(actor, 'see what is blocked')
  const { after, limit } = parseInput(z.object(pagingByNumber), query)
  const { db, plans } = runtime()
  const rows = await db.request.findMany({
    where: { status: 'blocked', number: { gt: after } },
    include: { ...withNames, steps: { where: { status: 'blocked' }, omit: withoutValues, orderBy: { number: 'asc' } } },
    orderBy: { number: 'asc' },
    take: limit + 1,
  })

  const page = toPage(
    rows,
    limit,
    ({ number }) => number,
    (row) => row,
  )
  const items: BlockedStep[] = []
  for (const row of page.items) {
    const plan = await plans.get(row.workflowKey, row.versionNumber)
    for (const step of row.steps) {
      items.push({ request: toRequestSummary(row), step: toStepView(step, plan, false) })
    }
  }
  return { ...page, items }
}
