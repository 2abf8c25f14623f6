'use server'

import { deleteModule, type ModuleView, saveModule } from '../server/services/modules'
import type { ActionResult } from './result'
import { asViewer } from './run'

/** `revision` is 0 for a new module. */
export async function saveModuleAction(
  name: string,
  code: string,
  revision: number,
): Promise<ActionResult<ModuleView>> {
  return asViewer((actor) => saveModule(actor, name, { code, revision }))
}

export async function deleteModuleAction(name: string): Promise<ActionResult<void>> {
  return asViewer((actor) => deleteModule(actor, name))
}
