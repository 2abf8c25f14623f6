import { inspectStep, stepId } from '../../../engine'
import type { HttpWork } from '../../../nodes/work'
import type { Actor } from '../../auth/actor'
import { loadRequest } from '../../db/request-store'
import type { Step } from '../../db/types'
import { withoutSecrets } from '../../outbound/redact-call'
import { runtime } from '../../runtime/current'
import { isAdmin } from '../rights'
import type { SentCall, StepDetail } from './views'

type ForAdmin = Pick<StepDetail, 'callbackUrl' | 'sent' | 'correctable'>

export async function inspectForAdmin(actor: Actor, { requestId, number, status, within }: Step): Promise<ForAdmin> {
  const { db, callbackUrls, plans } = runtime()
  const isHeldUp = status === 'blocked' || status === 'waiting'
  const stored = isAdmin(actor) && isHeldUp ? await loadRequest(db, requestId) : null
  const open = stored && inspectStep(stored.state.root, number)
  if (!stored || !open) return { callbackUrl: null, sent: null, correctable: null }

  const { ticket, call, input, vars } = open
  const plan = await plans.get(stored.state.facts.workflow, stored.state.facts.version)
  const { fields } = (within && plan.family().get(within)) || plan
  return {
    callbackUrl: ticket && status === 'waiting' ? callbackUrls.urlOf(requestId, ticket) : null,
    sent: call && status === 'blocked' ? toSentCall(call, stepId(requestId, number)) : null,
    correctable: status === 'blocked' ? { input, vars, fields } : null,
  }
}

function toSentCall(call: HttpWork, step: string): SentCall {
  const authorsKey = Object.entries(call.headers).find(([name]) => name.toLowerCase() === 'idempotency-key')?.[1]
  const { method, body = call.parts ?? call.file ?? null } = call
  return {
    method,
    url: call.connection ? `${call.connection.name}: ${call.url}` : withoutSecrets(call.url),
    headers: Object.keys(call.headers),
    body,
    idempotencyKey: authorsKey ?? step,
  }
}
