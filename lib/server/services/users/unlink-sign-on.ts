import type { Transaction } from '../../db/types'
import { SIGN_ON_PROVIDER } from './views'

/**
 * For people who are reactivated: the address may be somebody else's by now, so their next sign-on links it anew. The
 * row stays, matching no subject, so that they are still known to use single sign-on.
 */
export async function unlinkSignOn({ account }: Transaction, userIds: string[]): Promise<void> {
  const links = await account.findMany({ where: { userId: { in: userIds }, providerId: SIGN_ON_PROVIDER } })
  for (const { id } of links) await account.update({ where: { id }, data: { accountId: id } })
}
