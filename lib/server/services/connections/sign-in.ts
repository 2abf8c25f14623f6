// OAuth 2's authorization code grant (RFC 6749, section 4.1), with PKCE (RFC 7636).

import { createHash, randomBytes } from 'node:crypto'
import { z } from 'zod'
import { limits } from '../../../limits'
import { signInOf } from '../../../nodes/call/connection'
import { keySchema } from '../../../nodes/settings'
import { own } from '../../../value'
import type { Actor } from '../../auth/actor'
import { hashKey } from '../../auth/key-hash'
import { purposes } from '../../auth/vault'
import { runtime } from '../../runtime/current'
import { audit } from '../audit/record'
import { conflict } from '../errors'
import { parseInput } from '../input'
import { requireAuthor } from '../rights'
import { findConnectionToManage } from './find'

const returning = z.object({ state: z.string().default(''), code: z.string().optional(), error: z.string().optional() })

/** The provider's own description is never shown, since anybody can write it into a link. */
const refusals: Record<string, string> = {
  access_denied: 'Access was denied at the provider, so nothing was changed.',
  invalid_scope: 'The provider does not know the scope, or does not allow it to this client.',
  invalid_request: 'The provider found the request invalid. Check the scope and the extra parameters.',
  unauthorized_client: 'The provider does not let this client use the authorization code grant.',
  unsupported_response_type: 'The provider does not offer the authorization code grant.',
  server_error: 'The provider had an error of its own. Try again.',
  temporarily_unavailable: 'The provider is unavailable for now. Try again later.',
}

/** Also for a connection that is yet to be made, since a provider asks for this before it gives a client ID. */
export async function getRedirectUri(actor: Actor, name: string): Promise<{ redirectUri: string }> {
  requireAuthor(actor)
  parseInput(z.object({ name: keySchema }), { name })
  return { redirectUri: redirectUriOf(name) }
}

/** Gives the address at the provider, which the same person must open. */
export async function beginSignIn(actor: Actor, name: string): Promise<{ url: string }> {
  const { db, calls, vault } = runtime()
  const { settings, revision } = calls.store.open(await findConnectionToManage(actor, name))
  const auth = signInOf(settings)
  if (!auth) throw conflict('no_sign_in', 'This connection is not one that a person signs in to.')

  const [state, verifier] = [randomText(), randomText()]
  const stateHash = hashKey(state)
  await db.connectionSignIn.deleteMany({ where: { connectionName: name, userId: actor.id } })
  await db.connectionSignIn.createMany({
    data: {
      stateHash,
      connectionName: name,
      revision,
      userId: actor.id,
      verifier: vault.seal(verifier, purposes.signIn(stateHash)),
      expiresAt: new Date(Date.now() + limits.connectionSignInMs),
    },
  })

  const url = new URL(auth.authorizeUrl)
  const parameters = {
    ...auth.parameters,
    response_type: 'code',
    client_id: auth.clientId,
    redirect_uri: redirectUriOf(name),
    ...(auth.scope && { scope: auth.scope }),
    state,
    code_challenge: createHash('sha256').update(verifier).digest('base64url'),
    code_challenge_method: 'S256',
  }
  for (const [key, value] of Object.entries(parameters)) url.searchParams.set(key, value)
  return { url: url.href }
}

/** `query` is what the provider sent the person back with. */
export async function finishSignIn(actor: Actor, name: string, query: unknown): Promise<void> {
  const { calls } = runtime()
  const connection = calls.store.open(await findConnectionToManage(actor, name))
  const { state, code, error } = parseInput(returning, query)
  const { revision, verifier } = await spendState(actor, name, state)
  if (revision !== connection.revision) throw failed('The connection was changed while you were at the provider.')
  if (error !== undefined || !code) throw failed(own(refusals, error ?? '') ?? 'The provider did not grant access.')

  const fault = await calls.tokens.redeem(connection, {
    code,
    redirect_uri: redirectUriOf(name),
    code_verifier: verifier,
  })
  if (fault) throw failed(`${fault.message}.`)
  await audit(runtime().db, actor, { action: 'connection_changed', target: name, facts: { account: 'connected' } })
}

/** Forgets the tokens. The consent stays on record at the provider. */
export async function signOut(actor: Actor, name: string): Promise<void> {
  await findConnectionToManage(actor, name)
  await runtime().db.connection.updateMany({ where: { name }, data: { token: null, renewingUntil: null } })
  await audit(runtime().db, actor, { action: 'connection_changed', target: name, facts: { account: 'disconnected' } })
}

async function spendState(actor: Actor, name: string, state: string): Promise<{ revision: number; verifier: string }> {
  const { db, vault } = runtime()
  const where = { stateHash: hashKey(state), connectionName: name, userId: actor.id }
  const signIn = await db.connectionSignIn.findFirst({ where })
  const { count } = await db.connectionSignIn.deleteMany({ where })
  const verifier = signIn && vault.open<string>(signIn.verifier, purposes.signIn(signIn.stateHash))
  if (!signIn || !verifier || count === 0) throw failed('This sign-in is over already, or was not begun by you.')
  if (signIn.expiresAt <= new Date()) throw failed('The sign-in took too long.')
  return { revision: signIn.revision, verifier }
}

/** Each has its own, so that a code from one provider can never be passed to another (RFC 9700, section 4.4.2.2). */
function redirectUriOf(name: string): string {
  return `${runtime().config.publicUrl}/connections/${name}/callback`
}

function randomText(): string {
  return randomBytes(32).toString('base64url')
}

function failed(message: string): Error {
  return conflict('sign_in_failed', message)
}
