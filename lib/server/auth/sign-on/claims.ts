// Reads who somebody is from what the provider says of them.

import { label } from '../../services/input'
import { emailAddress } from '../../services/users/find'
import type { SignOnSettings } from './settings'

export type Claims = Record<string, unknown>

export interface Identity {
  /** The issuer and its own id for the person, which unlike an address never passes to somebody else. */
  subject: string
  email: string | undefined
  isVerified: boolean
  name: string | undefined
  /** Null where the provider says that there are too many to send. */
  groups: string[] | null
}

type Reading = Pick<SignOnSettings, 'groupsClaim' | 'trustsEmail'>

/** Many providers keep the ID token short, and tell the rest at their UserInfo endpoint. */
export function tellsAll(token: Claims, { groupsClaim }: Reading): boolean {
  return ['email', 'email_verified', 'name', groupsClaim].every((name) => claimIn(token, name) !== undefined)
}

export function identityIn(token: Claims, userInfo: Claims, { groupsClaim, trustsEmail }: Reading): Identity {
  // An address and the word on it have to come from the same place.
  const withEmail = [token, userInfo].filter(({ email }) => email !== undefined)
  const { email, email_verified: verified } =
    withEmail.find((claims) => 'email_verified' in claims) ?? withEmail[0] ?? {}
  const groups = claimIn(token, groupsClaim) ?? claimIn(userInfo, groupsClaim)
  const areWithheld = groups === undefined && claimIn(token, `_claim_names.${groupsClaim}`) !== undefined
  return {
    subject: `${token.iss} ${token.sub}`,
    email: emailAddress.safeParse(email).data,
    // Some send the word as text.
    isVerified: verified === undefined ? trustsEmail : String(verified) === 'true',
    name: label.safeParse(token.name ?? userInfo.name).data,
    groups: areWithheld ? null : groupNames(groups),
  }
}

/** A name such as `https://example.com/groups` is one claim, and `realm_access.roles` a path. */
function claimIn(claims: Claims, name: string): unknown {
  return (
    claims[name] ?? name.split('.').reduce<unknown>((within, part) => (within as Claims | undefined)?.[part], claims)
  )
}

function groupNames(claim: unknown): string[] {
  const names = [claim].flat().flatMap((name) => label.toLowerCase().safeParse(name).data ?? [])
  return [...new Set(names)]
}
