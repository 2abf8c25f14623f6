// For people who are not signed in. Their mailbox, or the link that an admin gave them, is the check.
import { setTimeout as sleep } from 'node:timers/promises'
import { LRUCache } from 'lru-cache'
import { z } from 'zod'
import { limits } from '../../../limits'
import { hashKey } from '../../auth/key-hash'
import { findValidLink, type LinkKind, type PasswordLink } from '../../auth/password-links'
import { lock } from '../../db/lock'
import { resetLetter } from '../../mail/account-letters'
import { hasMailbox, toMailRow } from '../../mail/rows'
import { runtime } from '../../runtime/current'
import { forbidden, ServiceError } from '../errors'
import { parseInput } from '../input'
import { accountFields, credentialOf } from './account'
import { emailAddress } from './find'

/** Longer than writing a mail takes, so that the time of the answer tells nothing either. */
const ANSWER_MS = 400

const triesByClient = new LRUCache<string, number>({ max: 10_000, ttl: 60_000, noUpdateTTL: true })

export function canMailResets(): boolean {
  return runtime().post.hasSmtp
}

/** Answers alike whether or not there is such a user. */
export async function askForReset(client: string, input: unknown): Promise<void> {
  const { email } = parseInput(z.strictObject({ email: emailAddress }), input)
  const tries = (triesByClient.get(client) ?? 0) + 1
  triesByClient.set(client, tries)
  if (tries > limits.passwordResets.perAddressAndMinute) {
    throw new ServiceError(429, { code: 'too_many_tries', message: 'Too many tries. Wait a minute, then try again.' })
  }
  await Promise.all([mailResetLink(email), sleep(ANSWER_MS)])
}

async function mailResetLink(email: string): Promise<void> {
  const { db, post, passwordLinks } = runtime()
  const user = await db.user.findFirst({ where: { email, banned: false } })
  if (!user || !post.hasSmtp || !hasMailbox(user)) return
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
  })
  return { email: link.user.email }
}

async function linkOf(token: unknown): Promise<PasswordLink | null> {
  return typeof token === 'string' ? findValidLink(runtime().db, { tokenHash: hashKey(token) }) : null
}
