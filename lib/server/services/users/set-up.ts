import { randomUUID } from 'node:crypto'
import { z } from 'zod'
import { createFirstAdmin, hasUsers } from '../../auth/first-admin'
import { hashKey } from '../../auth/key-hash'
import { runtime } from '../../runtime/current'
import { forbidden } from '../errors'
import { parseInput } from '../input'
import { accountFields, credentialOf } from './account'

const firstAdmin = z.strictObject(accountFields).pick({ email: true, name: true, password: true })

export async function needsSetUp(): Promise<boolean> {
  return !(await hasUsers(runtime().db))
}

export async function isSetupToken(token: unknown): Promise<boolean> {
  // Comparing hashes takes no longer for a guess that is nearly right.
  return typeof token === 'string' && hashKey(token) === hashKey(runtime().setupToken) && needsSetUp()
}

/** Makes the first admin, for whoever has the link that the console printed. It works once. */
export async function setUp(token: unknown, input: unknown): Promise<{ email: string }> {
  const spent = forbidden('This set-up link is no longer valid.')
  if (!(await isSetupToken(token))) throw spent
  const { password, ...person } = parseInput(firstAdmin, input)

  const id = randomUUID()
  const accounts = { create: await credentialOf(id, password) }
  if (!(await createFirstAdmin(runtime().db, { id, ...person, accounts }))) throw spent
  return { email: person.email }
}
