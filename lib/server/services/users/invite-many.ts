import { z } from 'zod'
import { limits } from '../../../limits'
import type { Actor } from '../../auth/actor'
import { runtime } from '../../runtime/current'
import { conflict } from '../errors'
import { parseInput } from '../input'
import { requireAdmin } from '../rights'
import { inviteUser } from './invite'

export const invitees = z.strictObject({ users: z.array(z.string()).max(limits.invitationsAtOnce) })

/** Gives how many were mailed. */
export async function inviteUsers(actor: Actor, input: unknown): Promise<number> {
  requireAdmin(actor, 'invite people')
  const { users: ids } = parseInput(invitees, input)
  if (!runtime().post.hasSmtp) throw conflict('no_smtp', 'No mail server is set up, so invite people one by one.')
  let mailed = 0
  for (const id of ids) if ((await inviteUser(actor, id)).link === null) mailed++
  return mailed
}
