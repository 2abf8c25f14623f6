'use server'

import { type Invitation, inviteUser } from '../server/services/users/invite'
import type { ActionResult } from './result'
import { asViewer } from './run'

export async function inviteUserAction(userId: string): Promise<ActionResult<Invitation>> {
  return asViewer((actor) => inviteUser(actor, userId))
}
