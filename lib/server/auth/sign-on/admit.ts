// Finds the account of somebody whom the provider vouches for, and brings its groups and role up to date.

import { randomUUID } from 'node:crypto'
import { limits } from '../../../limits'
import type { SignOnRefusal } from '../../../sign-on-refusals'
import { lock } from '../../db/lock'
import type { Db, Transaction } from '../../db/types'
import { hasMailbox } from '../../mail/rows'
import { audit } from '../../services/audit/record'
import { differences, personAdded, profileOf } from '../../services/users/differences'
import { SIGN_ON_PROVIDER, toUserView, type UserView, withGroups } from '../../services/users/views'
import type { Role } from '../actor'
import { hasUsers } from '../first-admin'
import type { Identity } from './claims'
import type { SignOnSettings } from './settings'

const PROVIDER = { name: 'Single sign-on' } as const

/** Thrown, so that nothing of a refused sign-on is kept. */
export class NotAdmitted extends Error {
  constructor(readonly reason: SignOnRefusal) {
    super(reason)
  }
}

export function admit(db: Db, settings: SignOnSettings, identity: Identity): Promise<UserView> {
  return db.$transaction(async (transaction) => {
    await lock(transaction, 'users')
    const linked = await transaction.account.findFirst({
      where: { providerId: SIGN_ON_PROVIDER, accountId: identity.subject },
    })
    const id = linked?.userId ?? (await link(transaction, settings, identity))
    const before = await readUser(transaction, id)
    if (!before.active) throw new NotAdmitted('deactivated')
    if (!identity.groups) throw new NotAdmitted('too_many_groups')

    await followGroups(transaction, before, identity.groups)
    const role = roleFor(before.role, identity.groups, settings)
    if (role !== before.role && !(await isLastAdmin(transaction, before))) {
      await transaction.user.update({ where: { id }, data: { role } })
    }
    const after = await readUser(transaction, id)
    if (after.groups.length > limits.groupsPerUser) throw new NotAdmitted('too_many_groups')
    const facts = differences(profileOf(before), profileOf(after))
    if (Object.keys(facts).length > 0)
      await audit(transaction, PROVIDER, { action: 'person_changed', target: after.email, facts })
    return after
  })
}

/** The first time, the address decides whose account it is. */
async function link(transaction: Transaction, settings: SignOnSettings, identity: Identity): Promise<string> {
  const { subject, email, isVerified, name } = identity
  if (!email) throw new NotAdmitted('no_email')
  if (!isVerified) throw new NotAdmitted('unverified')
  // The built-in accounts, and the admin of THROUGHLINE_ADMIN_KEY, are nobody's.
  if (!hasMailbox({ email })) throw new NotAdmitted('no_account')
  const known = await transaction.user.findUnique({ where: { email }, include: { accounts: true } })
  const issuer = subject.slice(0, subject.indexOf(' ') + 1)
  if (known?.accounts.some(({ accountId }) => accountId.startsWith(issuer))) throw new NotAdmitted('other_identity')

  const userId = known?.id ?? randomUUID()
  if (!known) {
    const isInvited = settings.joinDomains.includes(email.slice(email.lastIndexOf('@') + 1))
    // Before the set-up, a first member would spend the set-up link and leave nobody to be admin.
    if (!isInvited || !(await hasUsers(transaction))) throw new NotAdmitted('no_account')
    await transaction.user.create({ data: { id: userId, email, name: name ?? email, role: 'member' } })
    await audit(transaction, PROVIDER, personAdded(email, 'member'))
  }
  await transaction.account.create({
    data: { id: randomUUID(), userId, providerId: SIGN_ON_PROVIDER, accountId: subject },
  })
  return userId
}

/** Groups that an admin gave are left alone. */
async function followGroups(
  transaction: Transaction,
  { id: userId, groups: held }: UserView,
  claimed: string[],
): Promise<void> {
  if (claimed.length > limits.groupsPerUser) throw new NotAdmitted('too_many_groups')
  await transaction.membership.deleteMany({ where: { userId, isFromSignOn: true, group: { notIn: claimed } } })
  const joined = claimed.filter((group) => !held.includes(group))
  await transaction.membership.createMany({ data: joined.map((group) => ({ group, userId, isFromSignOn: true })) })
}

/** A role that has no group set for it is the admins' to give and take. */
function roleFor(current: Role, groups: string[], { adminGroup, authorGroup }: SignOnSettings): Role {
  if (adminGroup ? groups.includes(adminGroup) : current === 'admin') return 'admin'
  if (authorGroup ? groups.includes(authorGroup) : current === 'author') return 'author'
  return 'member'
}

async function isLastAdmin(transaction: Transaction, { role }: UserView): Promise<boolean> {
  return role === 'admin' && (await transaction.user.count({ where: { role, banned: false } })) === 1
}

async function readUser(transaction: Transaction, id: string): Promise<UserView> {
  return toUserView(await transaction.user.findUniqueOrThrow({ where: { id }, include: withGroups }))
}
