import type { Actor } from '../../auth/actor'
import { invitationLetter } from '../../mail/account-letters'
import { hasMailbox, toMailRow } from '../../mail/rows'
import { runtime } from '../../runtime/current'
import { audit } from '../audit/record'
import { conflict, notFound } from '../errors'
import { parseId } from '../input'
import { requireAdmin, requireLastingAccess } from '../rights'
import { refuseDemoPerson } from './find'

export interface Invitation {
  email: string
  expiresAt: string
  /** For the admin to pass on, where it cannot be mailed. */
  link: string | null
}

/** Gives somebody a link to set their password. It takes the place of any earlier invitation. */
export async function inviteUser(actor: Actor, userId: string): Promise<Invitation> {
  requireAdmin(actor, 'invite people')
  const { db, post, passwordLinks } = runtime()
  const user = await db.user.findUnique({ where: { id: parseId(userId) } })
  if (!user) throw notFound('user')
  refuseDemoPerson(user, 'invited')
  if (user.banned) throw conflict('deactivated', `${user.name} has been deactivated, and cannot be invited.`)

  if (runtime().config.signOn?.isOnlyWay) {
    throw conflict(
      'sign_on_only',
      'Passwords are switched off, so there is nothing to invite to. They can sign in already.',
    )
  }

  const isMailed = post.hasSmtp && hasMailbox(user)
  if (!isMailed) requireLastingAccess(actor, 'be given a link that sets a password')
  const { id, expiresAt } = await db.$transaction(async (transaction) => {
    await transaction.passwordLink.deleteMany({ where: { userId: user.id, kind: 'invitation' } })
    const link = await passwordLinks.issue(transaction, user.id, 'invitation')
    const message = invitationLetter(user, actor, link.expiresAt)
    await transaction.mail.createMany({
      data: toMailRow({ kind: 'invitation', to: [user.email], linkId: link.id, ...message }, isMailed),
    })
    await audit(transaction, actor, { action: 'person_invited', target: user.email, facts: { mailed: isMailed } })
    return link
  })
  post.wake()
  return { email: user.email, expiresAt: expiresAt.toISOString(), link: isMailed ? null : passwordLinks.urlOf(id) }
}
