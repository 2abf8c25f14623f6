import { z } from 'zod'
import { limits } from '../../../limits'
import type { Actor } from '../../auth/actor'
import { runtime } from '../../runtime/current'
import { type FoundRequest, findVisibleRow } from './find'
import { toRequestView } from './read'
import type { RequestView } from './views'

export const waiting = z.object({ wait: z.coerce.number().min(0).max(limits.apiWaitSeconds).default(0) })

/** Gives the request once it is closed or blocked, or the wait is over. */
export async function awaitRequest(
  actor: Actor,
  id: string,
  seconds: number,
  signal: AbortSignal,
  { isJustStarted = false } = {},
): Promise<RequestView> {
  const { dispatcher, watchers } = runtime()
  let found: FoundRequest | undefined
  // Any other first look also finds out whether the actor may see it.
  let isKnownToRun = isJustStarted && dispatcher.isRunningHere(id)
  const isSettled = async (): Promise<boolean> => {
    if (!isKnownToRun) found = await findVisibleRow(actor, id)
    isKnownToRun = false
    return found !== undefined && found.status !== 'running'
  }
  if (seconds > 0) await watchers.wait(id, 'settled', seconds * 1000, isSettled, signal)
  return toRequestView(actor, found ?? (await findVisibleRow(actor, id)))
}
