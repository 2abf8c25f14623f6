// What a role and a key allow. What is granted on a workflow is in access/.
import { type Access, scopesFor } from '../../key-scopes'
import type { Actor } from '../auth/actor'
import { forbidden, ServiceError } from './errors'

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
  if (!canAuthor(actor)) throw forbidden('Only authors and admins can make workflows, modules and connections.')
}

export function requireAccess({ key }: Actor, access: Access): void {
  if (!key || key.scope === 'full') return
  const enough = scopesFor(access)
  if (enough.includes(key.scope)) return
  const message = `This key has the scope "${key.scope}". The call needs "${enough.join('" or "')}".`
  throw new ServiceError(403, { code: 'insufficient_scope', message })
}

/** For what would let the holder of a key in after it has expired. */
export function requireLastingAccess({ key }: Actor, deed: string): void {
  if (!key?.expiresAt) return
  const message = `A key that expires cannot ${deed}. Sign in, or use a key that never expires.`
  throw new ServiceError(403, { code: 'outlives_key', message })
}

/** Whether they may be shown what is itself a credential, such as a callback URL. */
export function hasFullScope({ key }: Actor): boolean {
  return !key || key.scope === 'full'
}

export function reachesWorkflow({ key }: Actor, workflow: string): boolean {
  return key?.workflows?.includes(workflow) ?? true
}
