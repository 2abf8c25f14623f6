import type { Actor } from '../server/auth/actor'
import { currentViewer } from '../server/auth/viewer'
import { unauthenticated } from '../server/services/errors'
import { toRefusal } from '../server/services/refusal'
import type { ActionResult } from './result'

export async function attempt<Value>(work: () => Promise<Value>): Promise<ActionResult<Value>> {
  try {
    return { ok: true, value: await work() }
  } catch (error) {
    return { ok: false, error: toRefusal(error).body }
  }
}

export function asViewer<Value>(work: (actor: Actor) => Promise<Value>): Promise<ActionResult<Value>> {
  return attempt(async () => {
    const actor = await currentViewer()
    if (!actor) throw unauthenticated('You are signed out. Sign in again.')
    return work(actor)
  })
}
