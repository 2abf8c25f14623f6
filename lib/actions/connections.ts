'use server'

import { deleteConnection } from '../server/services/connections/delete'
import { grantConnection, revokeConnection } from '../server/services/connections/grants'
import { type ConnectionInput, saveConnection } from '../server/services/connections/save'
import { beginSignIn, signOut } from '../server/services/connections/sign-in'
import type { ConnectionView } from '../server/services/connections/views'
import type { ActionResult } from './result'
import { asViewer } from './run'

export async function saveConnectionAction(
  name: string,
  input: ConnectionInput,
): Promise<ActionResult<ConnectionView>> {
  return asViewer((actor) => saveConnection(actor, name, input))
}

export async function deleteConnectionAction(name: string): Promise<ActionResult<void>> {
  return asViewer((actor) => deleteConnection(actor, name))
}

export async function grantConnectionAction(name: string, key: string): Promise<ActionResult<ConnectionView>> {
  return asViewer((actor) => grantConnection(actor, name, key))
}

export async function revokeConnectionAction(name: string, key: string): Promise<ActionResult<void>> {
  return asViewer((actor) => revokeConnection(actor, name, key))
}

export async function connectAction(name: string): Promise<ActionResult<{ url: string }>> {
  return asViewer((actor) => beginSignIn(actor, name))
}

export async function disconnectAction(name: string): Promise<ActionResult<void>> {
  return asViewer((actor) => signOut(actor, name))
}
