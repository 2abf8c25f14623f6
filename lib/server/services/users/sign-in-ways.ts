import type { Actor } from '../../auth/actor'
import { runtime } from '../../runtime/current'

export interface SignInWays {
  takesPasswords: boolean
  /** The identity provider's name, if there is one. */
  provider: string | undefined
}

export function signInWays(): SignInWays {
  const { signOn } = runtime().config
  return { takesPasswords: !signOn?.isOnlyWay, provider: signOn?.name }
}

export async function usesPassword({ id: userId }: Actor): Promise<boolean> {
  return (
    signInWays().takesPasswords &&
    (await runtime().db.account.count({ where: { userId, providerId: 'credential' } })) > 0
  )
}
