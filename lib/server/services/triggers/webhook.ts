// What an outside system sends to a workflow's webhook.

import type { RequestStatus } from '../../../engine'
import { limits } from '../../../limits'
import { isObject, type Json } from '../../../value'
import type { WebhookSettings } from '../../../workflow/webhook'
import type { IncomingHeaders } from '../../api/incoming'
import { actorOf } from '../../auth/built-in-accounts'
import type { Webhook } from '../../db/types'
import { ValueStore } from '../../db/value-store'
import { runtime } from '../../runtime/current'
import { notFound, ServiceError, unauthenticated } from '../errors'
import { parseId } from '../input'
import { refuseIfOverloaded } from '../requests/overload'
import { passOpeningBlocks, type Taken, takeRequest } from '../requests/start'
import { findLive } from '../workflows/live'
import { noteArrival, noteRefusal, type Place, pruneArrivals, writeArrival } from './arrivals'
import { idAt, inputFrom, readPayload } from './payload'
import { NotGenuine, verify } from './signatures'
import { secretOf, settingsOf } from './webhook-settings'

export interface Incoming {
  headers: IncomingHeaders
  signal: AbortSignal
  readBody(maxBytes: number): Promise<Uint8Array>
}

export interface Reply {
  status: number
  body: Json
  requestId?: string
}

export async function receiveDelivery(token: string, incoming: Incoming): Promise<Reply> {
  const webhook = await runtime().db.webhook.findUnique({ where: { token: parseId(token) } })
  if (!webhook) throw notFound('webhook')
  await refuseIfOverloaded(webhook.workflowKey)
  const place: Place = { workflowKey: webhook.workflowKey, source: 'webhook' }
  if (!webhook.isOn) {
    await noteArrival(place, { outcome: 'refused', message: 'The webhook was turned off.' })
    throw notFound('webhook')
  }

  try {
    const settings = settingsOf(webhook)
    return await take(place, settings, incoming, await readGenuine(webhook, settings, incoming))
  } catch (error) {
    if (error instanceof NotGenuine) {
      await noteArrival(place, { outcome: 'refused', message: error.message })
      throw unauthenticated('The secret or signature is missing, wrong or out of date.')
    }
    // One that names a request is in the list already.
    if (error instanceof ServiceError && !error.body.request) await noteRefusal(place, error)
    throw error
  }
}

async function readGenuine(
  webhook: Webhook,
  { verification }: WebhookSettings,
  { headers, readBody }: Incoming,
): Promise<Uint8Array> {
  const secret = secretOf(webhook)
  if (secret === undefined) throw new NotGenuine('The secret was kept under another master key. Set it again.')
  let bytes: Promise<Uint8Array> | undefined
  const body = (): Promise<Uint8Array> => {
    bytes ??= readBody(Math.min(limits.webhook.bodyBytes, runtime().config.limits.valueBytes))
    return bytes
  }
  await verify(verification, secret, { headers, body })
  return body()
}

async function take(place: Place, settings: WebhookSettings, incoming: Incoming, bytes: Uint8Array): Promise<Reply> {
  const { deliveryId, waitSeconds } = settings
  const { headers, signal } = incoming
  const payload = readPayload(bytes, headers.get('content-type'))
  const greeting = answerToGreeting(settings, headers, payload.value)
  if (greeting) {
    await noteArrival(place, { outcome: 'answered', message: 'The sender checked the URL.' })
    return { status: 200, body: greeting }
  }

  const live = await findLive(place.workflowKey)
  const id =
    deliveryId && (deliveryId.in === 'header' ? headers.get(deliveryId.name) : idAt(payload.value, deliveryId.name))
  const message = deliveryId && !id ? 'It had no delivery id, so a repeat would start another request.' : undefined
  const taken = await takeRequest(actorOf('webhook'), live, inputFrom(payload, live.plan.fields), {
    idempotencyKey: id || undefined,
    windowMs: limits.webhook.duplicateMs,
    alongside: (transaction, requestId) => writeArrival(transaction, place, { outcome: 'started', message, requestId }),
  })
  await (taken.isRepeat ? noteArrival(place, { outcome: 'duplicate', requestId: taken.id }) : pruneArrivals(place))
  await passOpeningBlocks(live.plan, taken)
  if (waitSeconds > 0) return replyWithOutput(taken, waitSeconds, signal)
  return { status: 200, body: { request: taken.id, duplicate: taken.isRepeat }, requestId: taken.id }
}

/** GitHub and Slack try a URL out when it is entered. That is no event. */
function answerToGreeting({ verification: { scheme } }: WebhookSettings, headers: IncomingHeaders, body: Json): Json {
  if (scheme === 'github' && headers.get('x-github-event') === 'ping') return {}
  const isChallenge = scheme === 'slack' && isObject(body) && body.type === 'url_verification'
  return isChallenge ? { challenge: body.challenge ?? null } : null
}

async function replyWithOutput({ id, isRepeat }: Taken, seconds: number, signal: AbortSignal): Promise<Reply> {
  const { db, watchers } = runtime()
  const isSettled = async (): Promise<boolean> => (await db.request.count({ where: { id, status: 'running' } })) === 0
  await watchers.wait(id, 'settled', seconds * 1000, isSettled, signal)

  const request = await db.request.findUnique({ where: { id } })
  if (!request) throw notFound('request')
  const status = request.status as RequestStatus
  if (!request.closedAt) return { status: 202, body: { request: id, duplicate: isRepeat, status }, requestId: id }
  if (status !== 'completed' || request.overrideReason) {
    const how = status === 'completed' ? 'was stopped by loop protection' : `ended as ${status}`
    throw new ServiceError(409, { code: 'not_completed', message: `The request ${how}.`, request: id })
  }
  const data = await db.requestData.findUniqueOrThrow({ where: { requestId: id }, select: { output: true } })
  const [output = null] = await new ValueStore(id).read(db, [data.output])
  return { status: 200, body: output, requestId: id }
}
