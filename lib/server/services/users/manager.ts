import type { Transaction } from '../../db/types'
import { chainFrom } from '../../runtime/directory'
import { invalid } from '../errors'
import { findActiveUser } from './find'

/** The id of the user with this email, who must not end up reporting to themselves. Needs the `users` lock. */
export async function managerIdFor(
  transaction: Transaction,
  userId: string,
  email: string | null,
): Promise<string | null> {
  if (email === null) return null
  const manager = await findActiveUser(transaction, email, 'manager')
  const refusal = (message: string): Error => invalid('manager_circle', [{ field: 'manager', message }])
  if (manager.id === userId) throw refusal('Nobody can be their own manager')
  for await (const above of chainFrom(transaction, manager, ({ managerId }) => managerId)) {
    if (above.id === userId) throw refusal(`${manager.name} reports to this person, and so cannot be their manager`)
  }
  return manager.id
}
