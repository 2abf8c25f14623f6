import { z } from 'zod'
import purchaseRequest from '../../../../examples/purchase-request.json'
import { blankWorkflow, workflowFileSchema } from '../../../workflow/file'
import type { Actor } from '../../auth/actor'
import { lock } from '../../db/lock'
import { runtime } from '../../runtime/current'
import { label, parseInput } from '../input'
import { requireAuthor } from '../rights'
import { summaryOf } from './read'
import { draftColumns } from './save-draft'
import type { WorkflowSummary } from './views'

const examples = { 'purchase-request': purchaseRequest }
const KEY_STEM_LENGTH = 50

const creation = z.strictObject({ name: label, example: z.literal('purchase-request').optional() })

/** Makes a draft, empty or from an example, under a free key that is taken from its name. */
export async function createWorkflow(actor: Actor, input: unknown): Promise<WorkflowSummary> {
  requireAuthor(actor)
  const { name, example } = parseInput(creation, input)
  const stem = toKey(name)

  const created = await runtime().db.$transaction(async (transaction) => {
    await lock(transaction, 'new workflow')
    const similar = await transaction.workflow.findMany({ where: { key: { startsWith: stem } }, select: { key: true } })
    const taken = new Set(similar.map(({ key }) => key))
    let key = stem
    for (let suffix = 2; taken.has(key); suffix++) key = `${stem}-${suffix}`

    const file = example ? workflowFileSchema.parse({ ...examples[example], key, name }) : blankWorkflow(key, name)
    return transaction.workflow.create({ data: { key, revision: 1, ...draftColumns(file) } })
  })
  return summaryOf(created)
}

function toKey(name: string): string {
  const unaccented = name.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase()
  const words = unaccented.slice(0, KEY_STEM_LENGTH).match(/[a-z0-9]+/g)
  return words?.join('-') ?? 'workflow'
}
