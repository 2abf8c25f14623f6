// Operators are told whenever loop protection stops a request or a sub-workflow.

import { z } from 'zod'
import type { Override } from '../../engine'
import type { Actor } from '../auth/actor'
import { runtime } from '../runtime/current'
import { requireAnywhere } from './access/held'
import { notFound } from './errors'
import { parseInput, rowNumber } from './input'
import { type Page, pageByNumber, toPage } from './paging'
import { toRequestSummary, withNames } from './requests/find'
import type { RequestSummary } from './requests/views'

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
  const operated = await requireAnywhere(actor, 'operate', 'see alerts')
  const { after, limit } = parseInput(pageByNumber, query)
  const rows = await runtime().db.alert.findMany({
    where: { number: { lt: after }, request: { workflowKey: { in: operated } } },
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
  const operated = await requireAnywhere(actor, 'operate', 'dismiss alerts')
  const number = rowNumber.safeParse(Number(id)).data ?? 0
  const { count } = await runtime().db.alert.deleteMany({
    where: { number: andEarlier ? { lte: number } : number, request: { workflowKey: { in: operated } } },
  })
  if (count === 0) throw notFound('alert')
}
