import type { Actor } from '../../auth/actor'
import { runtime } from '../../runtime/current'
import { conflict } from '../errors'
import { requireAdmin } from '../rights'
import { findVisibleRequest } from './find'

/** Deletes a closed request with its steps, tasks and values. */
export async function eraseRequest(actor: Actor, id: string): Promise<void> {
  const { closedAt } = await findVisibleRequest(actor, id)
  requireAdmin(actor, 'erase a request')
  if (closedAt === null) throw conflict('request_open', 'An open request cannot be erased. Cancel it first.')
  await runtime().db.request.deleteMany({ where: { id } })
}
