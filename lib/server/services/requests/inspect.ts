import { inspectStep, stepId } from '../../../engine'
import { describeFile, describePart } from '../../../nodes/call/describe'
import type { CallWork } from '../../../nodes/work'
import type { Actor } from '../../auth/actor'
import { loadRequest } from '../../db/request-store'
import type { Step } from '../../db/types'
import { withoutSecrets } from '../../outbound/redact-call'
import { runtime } from '../../runtime/current'
import { hasFullScope } from '../rights'
import type { Sight } from './sight'
import type { SentCall, StepDetail } from './views'

type ForRepair = Pick<StepDetail, 'callbackUrl' | 'sent' | 'correctable'>

export async function inspectForRepair(
  actor: Actor,
  { held }: Sight,
  { requestId, number, status, within }: Step,
): Promise<ForRepair> {
  const { backend, callbackUrls, plans } = runtime()
  const isHeldUp = status === 'blocked' || status === 'waiting'
  // A callback URL changes a request, and what was sent may hold one.
  const stored = held.has('operate') && hasFullScope(actor) && isHeldUp ? await loadRequest(backend, requestId) : null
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

function toSentCall(call: CallWork, step: string): SentCall {
  if (call.type === 'query') return { connection: call.connection.name, sql: call.sql, parameters: call.parameters }
  const authorsKey = Object.entries(call.headers).find(([name]) => name.toLowerCase() === 'idempotency-key')?.[1]
  const { method, url, connection, body = null, parts, file } = call
  return {
    connection: connection?.name,
    method,
    url: connection ? pathWithoutSecrets(url) : withoutSecrets(url),
    headers: Object.keys(call.headers),
    body: parts?.map(describePart).join('\n') ?? (file ? describeFile(file) : body),
    idempotencyKey: authorsKey ?? step,
  }
}

/** The connection holds the key, so only what is named like another is hidden. */
function pathWithoutSecrets(url: string): string {
  if (URL.canParse(url)) return withoutSecrets(url, [])
  const base = 'http://base.invalid'
  return withoutSecrets(`${base}/${url.replace(/^\/+/, '')}`, []).slice(base.length)
}
