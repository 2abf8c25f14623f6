// Admins are told whenever loop protection stops a request or a sub-workflow.
import { z } from 'zod'
import type { Override } from '../../engine'
import type { Actor } from '../auth/actor'
import { runtime } from '../runtime/current'
import { notFound } from './errors'
import { parseInput, rowNumber } from './input'
import { type Page, pageByNumber, toPage } from './paging'
import { toRequestSummary, withNames } from './requests/find'
import type { RequestSummary } from './requests/views'
import { requireAdmin } from './rights'

export interface AlertView {
  id: string
  request: RequestSummary
  /** The key of the workflow that ran away: the request's own, or a sub-workflow. */
  workflow: string
  nodeName: string
  reason: Override['reason']
  at: string
}

/** Newest first. */
export async function listAlerts(actor: Actor, query: unknown = {}): Promise<Page<AlertView>> {
  requireAdmin(actor, 'see alerts')
  const { after, limit } = parseInput(pageByNumber, query)
  const rows = await runtime().db.alert.findMany({
    where: { number: { lt: after } },
    include: { request: { include: withNames } },
    orderBy: { number: 'desc' },
    take: limit + 1,
  })
  return toPage(
    rows,
    limit,
    ({ number }) => number,
    (row) => ({
      id: String(row.number),
      request: toRequestSummary(row.request),
      workflow: row.workflowKey,
      nodeName: row.nodeName,
      reason: row.reason as Override['reason'],
      at: row.at.toISOString(),
    }),
  )
}

export const dismissing = z.object({ andEarlier: z.enum(['true', 'false']).optional() })

/** With `andEarlier`, also all that came before it. The requests stay marked. */
export async function dismissAlert(actor: Actor, id: string, andEarlier = false): Promise<void> {
  requireAdmin(actor, 'dismiss alerts')
  const number = rowNumber.safeParse(Number(id)).data ?? 0
  const { count } = await runtime().db.alert.deleteMany({ where: { number: andEarlier ? { lte: number } : number } })
  if (count === 0) throw notFound('alert')
}
