import { z } from 'zod'
import { checkWorkflow } from '../../../checks'
import { writeJson } from '../../../value'
import type { Catalog, Traits } from '../../../workflow/catalog'
import type { WorkflowFile } from '../../../workflow/file'
import { freeze } from '../../../workflow/freeze'
import { hashOf } from '../../../workflow/hash'
import type { FrozenWorkflow } from '../../../workflow/plan'
import type { Actor } from '../../auth/actor'
import { fromColumn, toLabel } from '../../db/text'
import type { Prisma } from '../../db/types'
import { runtime } from '../../runtime/current'
import { ServiceError } from '../errors'
import { parseInput, remark, rowNumber } from '../input'
import { findFailingScenarios } from '../trials/scenarios'
import { warningsOfPublicForm } from '../triggers/public-form-settings'
import { catalogFor } from './catalog'
import { usersOf } from './dependencies'
import { findWorkflowToPublish } from './find'
import { makeLive } from './make-live'
import { draftColumns, staleDraft } from './save-draft'
import { lockUnarchived, requireUnarchived } from './state'
import type { Publication } from './views'

/** With `revision`, only that revision of the draft is published, so that nobody publishes what they have not seen. */
export const publishing = z.strictObject({ note: remark, revision: rowNumber.optional() })

export async function publishWorkflow(actor: Actor, key: string, input: unknown = {}): Promise<Publication> {
  const workflow = await findWorkflowToPublish(actor, key, 'publish it')
  requireUnarchived(workflow)
  const { draft, revision } = workflow
  const { note, revision: seenRevision = revision } = parseInput(publishing, input)
  if (seenRevision !== revision) throw staleDraft()

  const file = fromColumn<WorkflowFile>(draft)
  const catalog = await catalogFor(actor, file)
  const { problems: faults, warnings } = checkWorkflow(file, catalog)
  const problems = faults.length > 0 ? faults : await findFailingScenarios(actor, file, catalog)
  if (problems.length > 0) {
    const count = problems.length === 1 ? 'a problem' : `${problems.length} problems`
    throw new ServiceError(422, { code: 'not_publishable', message: `The draft has ${count}.`, problems })
  }

  const { version, hash, isNew } = await addVersion(actor, file, catalog, note)
  await makeLive(key, version, { by: actor, kind: isNew ? 'published' : 'republished', note })
  warnings.push(...(await warningsOfPublicForm(key, version)))
  const outdatedCallers = (await usersOf('workflow', key)).filter((caller) => caller.isOutdated)
  return { version, hash, isNew, warnings, outdatedCallers }
}

/** Takes a file that passed the checks against this catalog. The version is not live yet. */
export async function addVersion(
  actor: Actor,
  file: WorkflowFile,
  catalog: Catalog,
  note: string | null,
): Promise<{ version: number; hash: string; isNew: boolean; traits: Traits }> {
  const { key } = file
  const { name, description, draftHash } = draftColumns(file)
  const { frozen, hash, traits } = freeze(file, catalog)
  const { version, isNew } = await runtime().db.$transaction(async (transaction) => {
    await lockUnarchived(transaction, key)
    const same = await transaction.version.findFirst({ where: { workflowKey: key, hash }, select: { number: true } })
    if (same) return { version: same.number, isNew: false }

    const number = (await transaction.version.count({ where: { workflowKey: key } })) + 1
    await transaction.version.create({
      select: { number: true },
      data: {
        workflowKey: key,
        number,
        hash,
        fileHash: draftHash,
        name,
        description,
        content: writeJson(frozen),
        traits: writeJson(traits),
        note: note && toLabel(note),
        publishedById: actor.id,
        dependencies: { create: dependenciesOf(frozen) },
      },
    })
    return { version: number, isNew: true }
  })
  return { version, hash, isNew, traits }
}

function dependenciesOf({
  file,
  calls,
  modules,
  operations,
}: FrozenWorkflow): Prisma.DependencyCreateWithoutVersionInput[] {
  const connections = file.nodes.map(({ config }) => config.connection).filter((name) => typeof name === 'string')
  return [
    ...Object.entries(calls).map(([name, { hash, version }]) => ({
      kind: 'workflow',
      name,
      hash,
      usedVersion: version,
    })),
    ...Object.entries(modules).map(([name, code]) => ({ kind: 'module', name, hash: hashOf(code) })),
    ...Object.entries(operations).map(([name, operation]) => ({ kind: 'operation', name, hash: hashOf(operation) })),
    // Nothing of a connection is frozen, so it has no hash.
    ...[...new Set(connections)].map((name) => ({ kind: 'connection', name, hash: '' })),
  ]
}
