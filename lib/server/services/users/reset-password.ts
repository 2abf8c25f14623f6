// For people who are not signed in. Their mailbox, or the link that an admin gave them, is the check.

import { setTimeout as sleep } from 'node:timers/promises'
import { z } from 'zod'
import { limits } from '../../../limits'
import { toActor } from '../../auth/actor'
import { hashKey } from '../../auth/key-hash'
import { findValidLink, type LinkKind, type PasswordLink } from '../../auth/password-links'
import { countTry } from '../../auth/tries'
import { networkOf } from '../../client-address'
import { lock } from '../../db/lock'
import { resetLetter } from '../../mail/account-letters'
import { hasMailbox, toMailRow } from '../../mail/rows'
import { runtime } from '../../runtime/current'
import { audit } from '../audit/record'
import { forbidden } from '../errors'
import { parseInput } from '../input'
import { accountFields, credentialOf } from './account'
import { emailAddress } from './find'
import { signInWays } from './sign-in-ways'
import { toUserView, withGroups } from './views'

/** Longer than writing a mail takes, so that the time of the answer tells nothing either. */
const ANSWER_MS = 400

export function canMailResets(): boolean {
  return runtime().post.hasSmtp && signInWays().takesPasswords
}

/** Answers alike whether or not there is such a user. */
export async function askForReset(client: string, input: unknown): Promise<void> {
  const { email } = parseInput(z.strictObject({ email: emailAddress }), input)
  await countTry([
    { name: `reset from ${networkOf(client)}`, max: limits.passwordResets.perAddressAndMinute, windowMs: 60_000 },
  ])
  await Promise.all([mailResetLink(email), sleep(ANSWER_MS)])
}

async function mailResetLink(email: string): Promise<void> {
  const { db, post, passwordLinks } = runtime()
  const user = await db.user.findFirst({ where: { email, banned: false }, include: withGroups })
  if (!user || !canMailResets() || !hasMailbox(user)) return
  // A password of their own making would outlast their removal at the identity provider.
  const { usesSignOn, hasPassword } = toUserView(user)
  if (usesSignOn && !hasPassword) return
  await db.$transaction(async (transaction) => {
    await lock(transaction, 'password links')
    const open = await transaction.passwordLink.count({
      where: { userId: user.id, kind: 'reset', expiresAt: { gt: new Date() } },
    })
    if (open >= limits.passwordResets.openPerUser) return
    const { id: linkId } = await passwordLinks.issue(transaction, user.id, 'reset')
    await transaction.mail.createMany({
      data: toMailRow({ kind: 'reset', to: [email], linkId, ...resetLetter(user) }, true),
    })
  })
  post.wake()
}

/** Looking does not use the link up, since mail scanners open every link. */
export async function readPasswordLink(token: unknown): Promise<{ kind: LinkKind; email: string } | null> {
  const link = await linkOf(token)
  return link && { kind: link.kind as LinkKind, email: link.user.email }
}

/** Ends all of the user's links and sign-ins. */
export async function setPassword(token: unknown, input: unknown): Promise<{ email: string }> {
  const spent = forbidden('This link has been used, or has expired.')
  const link = await linkOf(token)
  if (!link) throw spent
  const { password } = parseInput(z.strictObject({ password: accountFields.password }), input)
  const credential = await credentialOf(link.userId, password)

  await runtime().db.$transaction(async (transaction) => {
    await lock(transaction, 'users')
    if (!(await findValidLink(transaction, { id: link.id }))) throw spent
    await transaction.user.update({
      where: { id: link.userId },
      data: {
        accounts: { deleteMany: { providerId: credential.providerId }, create: credential },
        sessions: { deleteMany: {} },
        passwordLinks: { deleteMany: {} },
      },
    })
    await audit(transaction, toActor(link.user), { action: 'password_set', facts: { through: link.kind } })
  })
  return { email: link.user.email }
}

async function linkOf(token: unknown): Promise<PasswordLink | null> {
  return typeof token === 'string' ? findValidLink(runtime().db, { tokenHash: hashKey(token) }) : null
}
