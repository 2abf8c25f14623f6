import { z } from 'zod'
import { hashKey } from '../../auth/key-hash'
import { runtime } from '../../runtime/current'
import { forbidden } from '../errors'
import { parseInput } from '../input'
import { accountFields, addAccount } from './account'
import type { UserView } from './views'

const firstAdmin = z.strictObject(accountFields).pick({ email: true, name: true, password: true })

export function needsSetUp(): boolean {
  return runtime().setupToken !== null
}

export function isSetupToken(token: unknown): boolean {
  const { setupToken } = runtime()
  // Comparing hashes takes no longer for a guess that is nearly right.
  return setupToken !== null && typeof token === 'string' && hashKey(token) === hashKey(setupToken)
}

/** Makes the first admin, for whoever has the link that the console printed. It works once. */
export async function setUp(token: unknown, input: unknown): Promise<UserView> {
  if (!isSetupToken(token)) throw forbidden('This set-up link is no longer valid.')
  const account = parseInput(firstAdmin, input)

  const shared = runtime()
  const { setupToken } = shared
  // Spent before the first await, so that two calls at once cannot both use it.
  shared.setupToken = null
  try {
    return await addAccount({ ...account, role: 'admin' })
  } catch (error) {
    shared.setupToken = setupToken
    throw error
  }
}
