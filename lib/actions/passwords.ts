'use server'

// These need no sign-in.
import { headers } from 'next/headers'
import { CLIENT_ADDRESS_HEADER } from '../server/auth/client-header'
import { askForReset, setPassword } from '../server/services/users/reset-password'
import type { ActionResult } from './result'
import { attempt } from './run'

export async function askForResetAction(email: string): Promise<ActionResult<void>> {
  const client = (await headers()).get(CLIENT_ADDRESS_HEADER) ?? ''
  return attempt(() => askForReset(client, { email }))
}

export async function setPasswordAction(token: string, password: string): Promise<ActionResult<{ email: string }>> {
  return attempt(() => setPassword(token, { password }))
}
