import { randomUUID } from 'node:crypto'
import { z } from 'zod'
import { limits } from '../../../limits'
import { type Actor, roles } from '../../auth/actor'
import { isUniqueViolation, type Prisma } from '../../db/types'
import { runtime } from '../../runtime/current'
import { audit } from '../audit/record'
import { ServiceError } from '../errors'
import { label } from '../input'
import { personAdded } from './differences'
import { emailAddress, findActiveUser } from './find'
import { toUserView, type UserView, withGroups } from './views'

export const accountFields = {
  email: emailAddress,
  manager: emailAddress.nullable(),
  name: label,
  role: z.enum(roles),
  password: z.string().min(limits.passwordLength.min).max(limits.passwordLength.max),
  groups: z
    .array(label.toLowerCase())
    .max(limits.groupsPerUser)
    .transform((groups) => [...new Set(groups)]),
}

type NewAccount = Pick<UserView, 'email' | 'name' | 'role'> & {
  password?: string
  groups?: string[]
  manager?: string | null
}

export async function addAccount(
  by: Actor,
  { password, groups = [], manager, ...person }: NewAccount,
): Promise<UserView> {
  const id = randomUUID()
  const accounts = password === undefined ? undefined : { create: await credentialOf(id, password) }
  const memberships = { create: groups.map((group) => ({ group })) }
  const managerId = manager ? (await findActiveUser(runtime().db, manager, 'manager')).id : null
  try {
    return await runtime().db.$transaction(async (transaction) => {
      const data = { id, ...person, managerId, accounts, memberships }
      const user = await transaction.user.create({ data, include: withGroups })
      await audit(transaction, by, personAdded(person.email, person.role, groups))
      return toUserView(user)
    })
  } catch (error) {
    if (!isUniqueViolation(error)) throw error
    const message = 'There is already a user with this email'
    throw new ServiceError(409, { code: 'email_taken', message: `${message}.`, fields: [{ field: 'email', message }] })
  }
}

/** A password, as better-auth looks for it. */
export async function credentialOf(userId: string, password: string): Promise<Prisma.AccountCreateWithoutUserInput> {
  const context = await runtime().auth.$context
  return {
    id: randomUUID(),
    providerId: 'credential',
    accountId: userId,
    password: await context.password.hash(password),
  }
}
