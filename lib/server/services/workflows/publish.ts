import { z } from 'zod'
import { checkWorkflow } from '../../../checks'
import type { WorkflowFile } from '../../../workflow/file'
import type { Actor } from '../../auth/actor'
import { fromColumn, toLabel } from '../../db/text'
import { runtime } from '../../runtime/current'
import { ServiceError } from '../errors'
import { parseInput, remark, rowNumber } from '../input'
import { checkInTime } from './check-in-time'
import { findWorkflowToEdit } from './read'
import { staleDraft } from './save-draft'
import type { Publication } from './views'

/** With `revision`, only that revision of the draft is published, so that nobody publishes what they have not seen. */
const publishing = z.strictObject({ note: remark, revision: rowNumber.optional() })

export async function publishWorkflow(actor: Actor, key: string, input: unknown = {}): Promise<Publication> {
  const { name, description, draft, draftHash: hash, revision } = await findWorkflowToEdit(actor, key)
  const { note, revision: seenRevision = revision } = parseInput(publishing, input)
  if (seenRevision !== revision) throw staleDraft()

  const { problems, warnings } = checkInTime(() => checkWorkflow(fromColumn<WorkflowFile>(draft)))
  if (problems.length > 0) {
    const count = problems.length === 1 ? 'a problem' : `${problems.length} problems`
    throw new ServiceError(422, { code: 'not_publishable', message: `The draft has ${count}.`, problems })
  }

  return runtime().db.$transaction(async (transaction) => {
    const same = await transaction.version.findFirst({ where: { workflowKey: key, hash }, select: { number: true } })
    const number = same?.number ?? (await transaction.version.count({ where: { workflowKey: key } })) + 1
    if (!same) {
      const frozen = { workflowKey: key, number, hash, name, description, content: draft }
      await transaction.version.createMany({
        data: { ...frozen, note: note && toLabel(note), publishedById: actor.id },
      })
    }
    await transaction.workflow.updateMany({ where: { key }, data: { liveVersion: number } })
    return { version: number, hash, isNew: !same, warnings }
  })
}
