'use server'

import type { BpmnImport } from '../bpmn'
import { importBpmnFile } from '../server/services/workflows/import-bpmn'
import type { ActionResult } from './result'
import { asViewer } from './run'

export async function importBpmnAction(
  file: Blob,
  options: { fileName: string; preview?: 'true' },
): Promise<ActionResult<BpmnImport>> {
  return asViewer((actor) => importBpmnFile(actor, async () => file, options))
}
