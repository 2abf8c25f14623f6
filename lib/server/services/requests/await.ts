import { z } from 'zod'
import { limits } from '../../../limits'
import type { Actor } from '../../auth/actor'
import { runtime } from '../../runtime/current'
import { findVisibleRequest } from './find'
import { getRequest } from './read'
import type { RequestView } from './views'

export const waiting = z.object({ wait: z.coerce.number().min(0).max(limits.apiWaitSeconds).default(0) })

/** Gives the request once it is closed or blocked, or the wait is over. */
export async function awaitRequest(
  actor: Actor,
  id: string,
  seconds: number,
  signal: AbortSignal,
): Promise<RequestView> {
  const isSettled = async (): Promise<boolean> => (await findVisibleRequest(actor, id)).status !== 'running'
  if (seconds > 0) await runtime().watchers.wait(id, 'settled', seconds * 1000, isSettled, signal)
  return getRequest(actor, id)
}
