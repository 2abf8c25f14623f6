import { z } from 'zod'
import type { Actor } from '../../auth/actor'
import { runtime } from '../../runtime/current'
import { forbidden } from '../errors'
import { parseInput } from '../input'
import { type Page, pagingByText, toPage } from '../paging'
import { canAuthor } from '../rights'
import { toUserView, type UserView, withGroups } from './views'

/** Authors may read the directory, since they choose who approves. */
export async function listUsers(actor: Actor, query: unknown = {}): Promise<Page<UserView>> {
  if (!canAuthor(actor)) throw forbidden('Only authors and admins can list people.')
  const { after, limit } = parseInput(z.object(pagingByText), query)
  const rows = await runtime().db.user.findMany({
    where: { email: { gt: after } },
    include: withGroups,
    orderBy: { email: 'asc' },
    take: limit + 1,
  })
  return toPage(rows, limit, ({ email }) => email, toUserView)
}
