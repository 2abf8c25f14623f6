'use server'

import type { Right } from '../rights'
import { changeGrants, type Grants } from '../server/services/access/grants'
import type { ActionResult } from './result'
import { asViewer } from './run'

export async function changeGrantsAction(
  key: string,
  grants: { to: string; rights: Right[] }[],
): Promise<ActionResult<Grants>> {
  return asViewer((actor) => changeGrants(actor, key, { grants }))
}
