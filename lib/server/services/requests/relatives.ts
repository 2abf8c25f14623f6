import { limits } from '../../../limits'
import type { Actor } from '../../auth/actor'
import { runtime } from '../../runtime/current'
import { requestsVisibleTo } from '../access/visibility'
import { toRequestSummary, withNames } from './find'
import type { Relative } from './views'

export async function relativesOf(actor: Actor, id: string): Promise<Relative[]> {
  const { db } = runtime()
  const own = await db.request.findUnique({ where: { id }, select: { originId: true, originKind: true } })
  const rows = await db.request.findMany({
    where: { AND: [await requestsVisibleTo(actor), { OR: [{ originId: id }, { id: own?.originId ?? '' }] }] },
    include: withNames,
    orderBy: { number: 'asc' },
    take: limits.pageSize.default,
  })
  return rows.map((row) => ({
    relation: row.originId === id ? 'offspring' : 'origin',
    kind: (row.originId === id ? row.originKind : own?.originKind) as Relative['kind'],
    request: toRequestSummary(row),
  }))
}
