import { isObject, writeJson } from '../../../value'
import { type WorkflowFile, workflowFileSchema } from '../../../workflow/file'
import { nameInFile } from '../../../workflow/file-text'
import { hashWorkflow } from '../../../workflow/hash'
import type { Actor } from '../../auth/actor'
import { isDemoKey } from '../../auth/demo-names'
import { lockWorkflow } from '../../db/lock'
import { toLabel } from '../../db/text'
import type { Workflow } from '../../db/types'
import { runtime } from '../../runtime/current'
import { requireRight } from '../access/held'
import { invalid, ServiceError } from '../errors'
import { parseId, parseInput } from '../input'
import { requireAuthor } from '../rights'
import { addWorkflow } from './add'
import { summaryOf } from './read'
import { requireUnarchived } from './state'
import type { WorkflowSummary } from './views'

/** With `expectedRevision`, the save is refused unless the draft is still at that revision. 0 is for a new one. */
export async function saveDraft(
  actor: Actor,
  key: string,
  input: unknown,
  expectedRevision?: number,
): Promise<WorkflowSummary> {
  const isNew = (await runtime().db.workflow.count({ where: { key: parseId(key) } })) === 0
  if (isNew) requireAuthor(actor)
  else await requireRight(actor, key, 'edit', 'save a draft under this key')
  const file = parseFile(input)
  if (file.key !== key) {
    throw invalid('invalid_input', [
      { field: 'key', message: `key is "${file.key}", but it is being saved as "${key}"` },
    ])
  }
  if (isNew && isDemoKey(key))
    throw invalid('invalid_input', [{ field: 'key', message: 'key is of a kind that is kept for the demo company' }])
  const columns = draftColumns(file)

  const saved = await runtime().db.$transaction(async (transaction) => {
    await lockWorkflow(transaction, key)
    const current = await transaction.workflow.findUnique({ where: { key } })
    if (isNew && current) return null
    // A save that is sent again, because its reply was lost, overwrites nobody.
    if (current?.draft === columns.draft) return current
    if (current) requireUnarchived(current)
    if (expectedRevision !== undefined && (current?.revision ?? 0) !== expectedRevision) throw staleDraft()
    if (!current) return addWorkflow(transaction, key, columns)
    return transaction.workflow.update({ where: { key }, data: { revision: current.revision + 1, ...columns } })
  })
  // Somebody else has made it meanwhile, so it takes another right.
  return saved ? summaryOf(actor, saved) : saveDraft(actor, key, input, expectedRevision)
}

export function draftColumns(file: WorkflowFile): Pick<Workflow, 'name' | 'description' | 'draft' | 'draftHash'> {
  return {
    name: toLabel(file.name),
    description: file.description ? toLabel(file.description) : null,
    draft: writeJson(file),
    draftHash: hashWorkflow(file),
  }
}

export function staleDraft(): ServiceError {
  return new ServiceError(412, { code: 'stale_draft', message: 'The draft has been changed since you loaded it.' })
}

export function parseFile(input: unknown): WorkflowFile {
  if (isObject(input) && input.parts !== undefined) {
    const message = 'This is an export, with parts that saving it as a draft would lose. Send it to POST /imports'
    throw invalid('invalid_input', [{ field: 'parts', message }])
  }
  const { $schema: _, ...file } = parseInput(workflowFileSchema, input, (path) => nameInFile(input, path))
  return file
}
