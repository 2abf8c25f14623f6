'use server'

import { limits } from '../limits'
import { parseJsonText } from '../server/services/input'
import { changeState } from '../server/services/workflows/change-state'
import { createWorkflow, duplicateWorkflow } from '../server/services/workflows/create'
import type { ExampleKey } from '../server/services/workflows/examples'
import { publishWorkflow } from '../server/services/workflows/publish'
import { rollBack } from '../server/services/workflows/rollback'
import { saveDraft } from '../server/services/workflows/save-draft'
import type { Publication, StateChange, WorkflowSummary } from '../server/services/workflows/views'
import type { JsonText } from './json-text'
import type { ActionResult } from './result'
import { asViewer } from './run'

export async function createWorkflowAction(input: {
  name: string
  example?: ExampleKey
}): Promise<ActionResult<WorkflowSummary>> {
  return asViewer((actor) => createWorkflow(actor, input))
}

export async function saveDraftAction(
  key: string,
  file: JsonText,
  revision: number,
): Promise<ActionResult<WorkflowSummary>> {
  return asViewer((actor) => saveDraft(actor, key, parseJsonText(file.json, limits.workflowFileBytes), revision))
}

export async function publishAction(
  key: string,
  input: { note?: string; revision: number },
): Promise<ActionResult<Publication>> {
  return asViewer((actor) => publishWorkflow(actor, key, input))
}

export async function rollBackAction(key: string, version: number): Promise<ActionResult<{ version: number }>> {
  return asViewer((actor) => rollBack(actor, key, { version }))
}

export async function changeStateAction(key: string, change: StateChange): Promise<ActionResult<WorkflowSummary>> {
  return asViewer((actor) => changeState(actor, key, change))
}

export async function duplicateWorkflowAction(
  key: string,
  input: { name: string; key?: string },
): Promise<ActionResult<WorkflowSummary>> {
  return asViewer((actor) => duplicateWorkflow(actor, key, input))
}
