// "Why is this waiting?", in words.
import { type Cause, diagnose, type RequestState, stepId, type Wait } from '../../../engine'
import { limits } from '../../../limits'
import type { Actor } from '../../auth/actor'
import { placeInQueue } from '../../db/admission-queue'
import { loadOutline } from '../../db/request-store'
import { runtime } from '../../runtime/current'
import { findVisibleRequest } from './find'
import { sightOf } from './sight'
import { type Veil, veilOf } from './veil'
import type { RequestSummary, Waiting, WaitView } from './views'

const NAMES_LISTED = 3

type Words = Pick<WaitView, 'sentence' | 'remedy'>

const wordsFor: Record<Cause, (wait: Wait, viewer: Actor) => Words> = {
  blocked: ({ name, error, isInDoubt }) => ({
    sentence: `“${name}” is blocked: ${error}.`,
    remedy: isInDoubt
      ? 'An operator finds out whether the call arrived, and skips the step if it did, or retries it if not.'
      : 'An operator can retry, skip or fail the step, or move the request to a version that has the fix.',
  }),
  person: ({ name, people }, viewer) => {
    const others = people.filter(({ id }) => id !== viewer.id).map((person) => person.name)
    const isAsked = others.length < people.length
    return {
      sentence: `“${name}” waits for ${listOf(isAsked ? ['you', ...others] : others)} to answer.`,
      remedy: isAsked
        ? 'The task is in your inbox.'
        : 'The task is in their inbox. The requester can nudge them, and an operator can reassign it.',
    }
  },
  callback: ({ name }) => ({
    sentence: `“${name}” waits for an outside system to call back.`,
    remedy: 'Ask whoever runs that system. An operator who may see data can copy the callback URL and answer it.',
  }),
  timer: ({ name }) => ({ sentence: `“${name}” waits for its time to come.`, remedy: 'It goes on by itself.' }),
  retry: ({ name, error }) => ({
    sentence: error
      ? `“${name}” pauses before its next try: ${error}.`
      : `“${name}” was interrupted, and is about to start again.`,
    remedy: 'It goes on by itself.',
  }),
  rate_limit: ({ name }) => ({
    sentence: `“${name}” waits for its turn under its connection's rate limit.`,
    remedy: 'It goes on by itself.',
  }),
  worker: ({ name }) => ({
    sentence: `“${name}” waits for a worker that has room.`,
    remedy: 'It goes on by itself. If this lasts, add a worker or raise THROUGHLINE_CONCURRENCY.',
  }),
  work: ({ name }) => ({
    sentence: `“${name}” is under way.`,
    remedy: 'It ends by itself, at the latest at its time limit.',
  }),
  join: ({ name, upstream }) => ({
    sentence: `“${name}” waits for the path through ${listOf(upstream.map((step) => `“${step}”`))}.`,
    remedy: 'It runs once that path has arrived, or has turned away.',
  }),
}

export async function getWaiting(actor: Actor, id: string): Promise<Waiting> {
  const request = await findVisibleRequest(actor, id)
  const veil = await veilOf(request, await sightOf(actor, request))
  return explainWaiting(actor, request, await openStateOf(request), veil)
}

/** Without its values. */
export async function openStateOf({ id, closedAt }: RequestSummary): Promise<RequestState | undefined> {
  return closedAt === null ? (await loadOutline(runtime().backend, id))?.state : undefined
}

export async function explainWaiting(
  actor: Actor,
  { id, isQueued, createdAt }: RequestSummary,
  state: RequestState | undefined,
  veil: Veil,
): Promise<Waiting> {
  const { db, plans } = runtime()
  const place = isQueued ? await placeInQueue(db, id) : null
  if (place !== null) {
    const sentence = `It is number ${place} in the queue, because its workflow limits how many requests run at once.`
    const remedy = 'It starts when an earlier request closes. An author can publish a higher limit.'
    return { reasons: [{ cause: 'queue', step: null, sentence, remedy, since: createdAt, until: null }], more: 0 }
  }

  const waits = state ? diagnose(await plans.get(state.facts.workflow, state.facts.version), state) : []
  const reasons = waits.slice(0, limits.waitsListed).map((wait) => ({
    cause: wait.cause,
    step: wait.step === null ? null : stepId(id, wait.step),
    ...wordsFor[wait.cause](veil.overWait(wait), actor),
    since: toIso(wait.since),
    until: toIso(wait.until),
  }))
  return { reasons, more: waits.length - reasons.length }
}

function listOf(names: string[]): string {
  const shown =
    names.length > NAMES_LISTED + 1 ? [...names.slice(0, NAMES_LISTED), `${names.length - NAMES_LISTED} others`] : names
  return new Intl.ListFormat('en-GB').format(shown)
}

function toIso(time: number | null): string | null {
  return time === null ? null : new Date(time).toISOString()
}
