// For people who are not signed in. They learn what the form asks, and nothing of the installation or its requests.

import { z } from 'zod'
import { limits } from '../../../limits'
import type { Json } from '../../../value'
import { jsonObject } from '../../../workflow/file'
import { hashOf } from '../../../workflow/hash'
import { actorOf } from '../../auth/built-in-accounts'
import { networkOf } from '../../client-address'
import { addToTally, secondsLeft, type Tally, tallyTry } from '../../db/tally'
import type { PublicForm } from '../../db/types'
import { runtime } from '../../runtime/current'
import { conflict, notFound, ServiceError } from '../errors'
import { parseId, parseInput } from '../input'
import { refuseIfOverloaded } from '../requests/overload'
import { passOpeningBlocks, takeRequest } from '../requests/start'
import { findLive } from '../workflows/live'
import { noteArrival, noteRefusal, type Place, pruneArrivals, writeArrival } from './arrivals'
import { obstacleIn } from './public-form-settings'
import type { PublicFormView } from './views'

const HOUR_MS = 3_600_000

/** The same values under the same `key` are taken once. */
export const publicSubmission = z.strictObject({ values: jsonObject, key: z.string().max(200).optional() })

export async function getPublicForm(token: string): Promise<PublicFormView> {
  const { plan, state } = await findLive((await findForm(token)).workflowKey)
  const isOpen = state === 'active' && !obstacleIn(plan.fields)
  return { name: plan.file.name, description: plan.file.description ?? null, fields: isOpen ? plan.fields : null }
}

export async function submitPublicForm(
  token: string,
  client: string,
  readBody: (maxBytes: number) => Promise<Json>,
): Promise<{ accepted: true }> {
  const form = await findForm(token)
  await refuseIfOverloaded(form.workflowKey)
  const place: Place = { workflowKey: form.workflowKey, source: 'public_form' }
  await countTry(form, place, client)
  const submission = parseInput(publicSubmission, await readBody(limits.publicForm.bodyBytes))
  try {
    await take(form, place, submission)
    return { accepted: true }
  } catch (error) {
    if (!(error instanceof ServiceError)) throw error
    // A refusal of values can quote the names that were sent. One that names a request is in the list already.
    if (error.body.fields) await noteArrival(place, { outcome: 'refused', message: 'The values did not fit the form.' })
    else if (!error.body.request) await noteRefusal(place, error)
    throw forStranger(error)
  }
}

async function findForm(token: string): Promise<PublicForm> {
  const form = await runtime().db.publicForm.findUnique({ where: { token: parseId(token) } })
  if (!form?.isOn) throw notFound('form')
  return form
}

/** Every try counts against its address, whatever comes of it. */
async function countTry({ workflowKey, perAddressAndHour }: PublicForm, place: Place, client: string): Promise<void> {
  const tally = await tallyTry(runtime().db, `form ${workflowKey} ${hashOf(networkOf(client))}`, HOUR_MS)
  if (tally.count <= perAddressAndHour) return
  if (tally.count === perAddressAndHour + 1) {
    await noteArrival(place, { outcome: 'refused', message: 'One address reached its limit for the hour.' })
  }
  throw tooMany('This form has been sent too often from your network.', tally)
}

async function take(form: PublicForm, place: Place, { values, key }: z.infer<typeof publicSubmission>): Promise<void> {
  const live = await findLive(form.workflowKey)
  const obstacle = obstacleIn(live.plan.fields)
  if (obstacle) throw conflict('cannot_be_public', obstacle)
  const taken = await takeRequest(actorOf('public_form'), live, values, {
    // All strangers are one requester, so a key alone could find somebody else's request.
    idempotencyKey: key && hashOf([key, values]),
    alongside: async (transaction, requestId) => {
      // Only what starts a request counts here, so junk cannot use up the form's hour.
      const tally = await addToTally(transaction, `form ${form.workflowKey}`, HOUR_MS)
      if (tally.count > form.perHour)
        throw tooMany('This form has had all the submissions that it takes in an hour.', tally)
      await writeArrival(transaction, place, { outcome: 'started', requestId })
    },
  })
  await pruneArrivals(place)
  await passOpeningBlocks(live.plan, taken)
}

function tooMany(message: string, tally: Tally): ServiceError {
  return new ServiceError(429, { code: 'rate_limited', message, retryAfterSeconds: secondsLeft(tally) })
}

function forStranger(error: ServiceError): ServiceError {
  const { code, fields, explanation, retryAfterSeconds } = error.body
  if (fields || code === 'rate_limited') return error
  if (error.status === 409) return conflict('form_closed', 'This form is closed for now.')
  if (error.status === 429) {
    return new ServiceError(429, { code: 'rate_limited', message: 'This form is busy.', retryAfterSeconds })
  }
  return new ServiceError(422, { code: 'not_accepted', message: explanation ?? 'This was not accepted.' })
}
