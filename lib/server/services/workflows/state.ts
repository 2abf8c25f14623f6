// What a paused or archived workflow refuses.
import { lockWorkflow } from '../../db/lock'
import type { Transaction, Workflow } from '../../db/types'
import { conflict, notFound } from '../errors'
import type { WorkflowState } from './views'

type Flags = Pick<Workflow, 'isPaused' | 'isArchived'>

export function stateOf({ isPaused, isArchived }: Flags): WorkflowState {
  if (isArchived) return 'archived'
  return isPaused ? 'paused' : 'active'
}

export function requireTakingRequests(state: WorkflowState): void {
  if (state === 'paused')
    throw conflict('workflow_paused', 'This workflow is paused, and takes no new requests for now.')
  if (state === 'archived') throw conflict('workflow_archived', 'This workflow is archived, and takes no new requests.')
}

export function requireUnarchived({ isArchived }: Flags): void {
  if (isArchived) throw conflict('workflow_archived', 'This workflow is archived. Unarchive it to change it.')
}

/** Locks a workflow that is about to change, so that it cannot be archived meanwhile. */
export async function lockUnarchived(
  transaction: Transaction,
  key: string,
): Promise<Pick<Workflow, 'liveVersion' | 'isPaused'>> {
  await lockWorkflow(transaction, key)
  const workflow = await transaction.workflow.findUnique({ where: { key }, omit: { draft: true } })
  if (!workflow) throw notFound('workflow')
  requireUnarchived(workflow)
  return workflow
}
