import { z } from 'zod'
import type { Actor } from '../../auth/actor'
import { lockWorkflow } from '../../db/lock'
import { toLabel } from '../../db/text'
import { runtime } from '../../runtime/current'
import { audit } from '../audit/record'
import { parseInput, remark } from '../input'
import { announceSchedules, switchSchedules } from '../triggers/schedules'
import { findWorkflowToPublish } from './find'
import { summaryOf } from './read'
import { requireUnarchived, stateOf } from './state'
import type { StateChange, WorkflowSummary } from './views'

const changes = {
  pause: { flag: 'isPaused', value: true, kind: 'paused' },
  resume: { flag: 'isPaused', value: false, kind: 'resumed' },
  archive: { flag: 'isArchived', value: true, kind: 'archived' },
  unarchive: { flag: 'isArchived', value: false, kind: 'unarchived' },
} as const

const changeName = z.enum(['pause', 'resume', 'archive', 'unarchive'])

export const stateNote = z.strictObject({ note: remark })

/** Asking for the state that it is in changes nothing. One that was paused is paused again once it is unarchived. */
export async function changeState(
  actor: Actor,
  key: string,
  change: StateChange,
  input: unknown = {},
): Promise<WorkflowSummary> {
  await findWorkflowToPublish(actor, key, 'pause, resume or archive it')
  const { flag, value, kind } = changes[parseInput(changeName, change)]
  const { note } = parseInput(stateNote, input)

  const changed = await runtime().db.$transaction(async (transaction) => {
    await lockWorkflow(transaction, key)
    const workflow = await transaction.workflow.findUniqueOrThrow({ where: { key }, omit: { draft: true } })
    if (flag === 'isPaused') requireUnarchived(workflow)
    if (workflow[flag] === value) return workflow
    await transaction.workflowEvent.create({
      data: { workflowKey: key, kind, note: note && toLabel(note), byId: actor.id },
    })
    await audit(transaction, actor, { action: 'state_changed', workflow: key, facts: { now: kind } })
    await switchSchedules(transaction, key, stateOf({ ...workflow, [flag]: value }) === 'active')
    // It has not been edited.
    const data = { [flag]: value, updatedAt: workflow.updatedAt }
    return transaction.workflow.update({ where: { key }, data, omit: { draft: true } })
  })
  announceSchedules(key)
  return summaryOf(actor, changed)
}
