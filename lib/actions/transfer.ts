'use server'

import { limits } from '../limits'
import { parseJsonText } from '../server/services/input'
import { exportDraft, exportWorkflow } from '../server/services/transfer/export'
import { runImport } from '../server/services/transfer/import'
import type { ExportedFile } from '../server/services/transfer/views'
import { writeJson } from '../value'
import type { ActionResult } from './result'
import { asViewer } from './run'

export async function exportAction(key: string, version: number | 'draft'): Promise<ActionResult<ExportedFile>> {
  return asViewer((actor) => exportWorkflow(actor, key, { version: String(version) }))
}

export async function exportDraftAction(fileJson: string): Promise<ActionResult<ExportedFile>> {
  return asViewer((actor) => exportDraft(actor, parseJsonText(fileJson, limits.workflowFileBytes)))
}

/** Both ways it is JSON text, which keeps every digit and every key. The reply is an `ImportResult`. */
export async function importAction(json: string): Promise<ActionResult<string>> {
  return asViewer(async (actor) => writeJson(await runImport(actor, parseJsonText(json, limits.workflowFileBytes))))
}
