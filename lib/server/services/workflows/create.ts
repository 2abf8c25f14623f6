// New workflows: empty, from an example, as a copy, or from a file. None of these replaces one that is there.

import { z } from 'zod'
import { keySchema } from '../../../nodes/settings'
import { grantedByPublishers } from '../../../rights'
import { blankWorkflow, nameOfCopy, type WorkflowFile } from '../../../workflow/file'
import type { Actor } from '../../auth/actor'
import { isDemoKey } from '../../auth/demo-names'
import { lock } from '../../db/lock'
import { fromColumn } from '../../db/text'
import type { Transaction } from '../../db/types'
import { runtime } from '../../runtime/current'
import { ServiceError } from '../errors'
import { label, parseInput } from '../input'
import { requireAuthor } from '../rights'
import { addWorkflow, authorGrants, type Grant } from './add'
import { callingCopies, exampleKeys, readExample } from './examples'
import { findWorkflowToEdit } from './find'
import { publishWorkflow } from './publish'
import { summaryOf } from './read'
import { draftColumns, parseFile } from './save-draft'
import type { WorkflowSummary } from './views'

const KEY_STEM_LENGTH = 50

export const creation = z.strictObject({ name: label, example: z.enum(exampleKeys).optional() })
export const duplication = z.strictObject({ name: label.optional(), key: keySchema.optional() })

/** Makes a draft, empty or from an example, under a free key that is taken from its name. */
export async function createWorkflow(actor: Actor, input: unknown): Promise<WorkflowSummary> {
  requireAuthor(actor)
  const { name, example } = parseInput(creation, input)
  const key = toKey(name)
  if (!example) return add(actor, blankWorkflow(key, name))

  // Only a published workflow can be called. Each copy gets its own, since one of the same key may be anything.
  const { file, parts } = readExample(example)
  const copies = new Map<string, string>()
  for (const part of parts) {
    const copy = await add(actor, part, { grants: authorGrants })
    await publishWorkflow(actor, copy.key)
    copies.set(part.key, copy.key)
  }
  return add(actor, { ...callingCopies(file, (called) => copies.get(called) ?? called), key, name })
}

/** Copies the draft, and who may work on it and start it. No versions, requests or history. */
export async function duplicateWorkflow(actor: Actor, original: string, input: unknown = {}): Promise<WorkflowSummary> {
  const file = fromColumn<WorkflowFile>((await findWorkflowToEdit(actor, original)).draft)
  requireAuthor(actor)
  const { name = nameOfCopy(file.name), key } = parseInput(duplication, input)
  const grants = await runtime().db.grant.findMany({
    where: { workflowKey: original, right: { in: [...grantedByPublishers] } },
    omit: { workflowKey: true },
  })
  return add(actor, { ...file, name, key: key ?? toKey(name) }, { isKeyFixed: key !== undefined, grants })
}

/** Under the file's key, or a numbered one if that is taken. */
export async function importWorkflow(actor: Actor, input: unknown): Promise<WorkflowSummary> {
  requireAuthor(actor)
  return add(actor, parseFile(input))
}

async function add(
  actor: Actor,
  file: WorkflowFile,
  { isKeyFixed, grants }: { isKeyFixed?: boolean; grants?: Grant[] } = {},
): Promise<WorkflowSummary> {
  const created = await runtime().db.$transaction(async (transaction) => {
    await lock(transaction, 'new workflow')
    const key = await freeKeyLike(transaction, file.key)
    if (isKeyFixed && key !== file.key) {
      const message = `Another workflow has the key "${file.key}".`
      throw new ServiceError(409, { code: 'key_taken', message, fields: [{ field: 'key', message }] })
    }
    return addWorkflow(transaction, key, draftColumns({ ...file, key }), grants)
  })
  return summaryOf(actor, created)
}

/** `reserved` are keys that are about to be taken. */
export async function freeKeyLike(transaction: Transaction, wanted: string, reserved: string[] = []): Promise<string> {
  const stem = wanted.slice(0, KEY_STEM_LENGTH)
  const similar = await transaction.workflow.findMany({ where: { key: { startsWith: stem } }, select: { key: true } })
  const taken = new Set([...reserved, ...similar.map(({ key }) => key)])
  let key = wanted
  for (let suffix = 2; taken.has(key) || isDemoKey(key); suffix++) key = `${stem}-${suffix}`
  return key
}

function toKey(name: string): string {
  const unaccented = name.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase()
  const words = unaccented.slice(0, KEY_STEM_LENGTH).match(/[a-z0-9]+/g)
  return words?.join('-') ?? 'workflow'
}
