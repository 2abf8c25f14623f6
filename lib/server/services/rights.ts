// Who may do what. Every service asks here.
import type { Actor } from '../auth/actor'
import type { Prisma } from '../db/types'
import { forbidden } from './errors'

export function isAdmin(actor: Actor): boolean {
  return actor.role === 'admin'
}

export function canAuthor(actor: Actor): boolean {
  return actor.role === 'admin' || actor.role === 'author'
}

export function requireAdmin(actor: Actor, deed: string): void {
  if (!isAdmin(actor)) throw forbidden(`Only an admin can ${deed}.`)
}

export function requireAuthor(actor: Actor): void {
  if (!canAuthor(actor)) throw forbidden('Only authors and admins can work on workflows.')
}

/** An admin sees every request. Others see those that they started or were asked about. */
export function requestsVisibleTo(actor: Actor): Prisma.RequestWhereInput {
  return isAdmin(actor) ? {} : { OR: [{ requesterId: actor.id }, { tasks: { some: { assigneeId: actor.id } } }] }
}
