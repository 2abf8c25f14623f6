import type { Actor } from '../../auth/actor'
import type { Connection } from '../../db/types'
import { runtime } from '../../runtime/current'
import { forbidden, notFound } from '../errors'
import { parseId } from '../input'
import { isAdmin, requireAuthor } from '../rights'

export function canManage(actor: Actor, { ownerId }: Pick<Connection, 'ownerId'>): boolean {
  return isAdmin(actor) || ownerId === actor.id
}

export function requireManager(actor: Actor, connection: Pick<Connection, 'ownerId'>): void {
  if (!canManage(actor, connection)) throw forbidden("Only a connection's owner or an admin can manage it.")
}

export async function findConnectionToManage(actor: Actor, name: string): Promise<Connection> {
  requireAuthor(actor)
  const connection = await runtime().db.connection.findUnique({ where: { name: parseId(name) } })
  if (!connection) throw notFound('connection')
  requireManager(actor, connection)
  return connection
}
