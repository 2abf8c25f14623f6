import { z } from 'zod'
import { type Actor, toPerson } from '../../auth/actor'
import { forbidden } from '../errors'
import { parseInput, remark } from '../input'
import { findRequestToOperate, findVisibleRequest } from './find'
import { instruct } from './instruct'
import { intervene } from './intervene'
import type { RequestSummary } from './views'

export const closing = z.strictObject({ reason: remark })

export async function cancelRequest(actor: Actor, id: string, input: unknown = {}): Promise<RequestSummary> {
  const request = await findRequestToOperate(actor, id, 'cancel a request')
  await intervene(actor, request, { type: 'cancel', ...parseInput(closing, input) })
  return findVisibleRequest(actor, id)
}

export async function withdrawRequest(actor: Actor, id: string, input: unknown = {}): Promise<RequestSummary> {
  const { requester } = await findVisibleRequest(actor, id)
  if (requester.id !== actor.id) throw forbidden('Only the requester can withdraw a request.')
  await instruct(id, { type: 'withdraw', by: toPerson(actor), ...parseInput(closing, input) })
  return findVisibleRequest(actor, id)
}
