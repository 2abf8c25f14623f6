import { addressOf, type ConnectionSettings } from '../../../nodes/call/connection'
import { type Operation, operationKeysIn } from '../../../nodes/call/operation'
import type { Catalog, Traits } from '../../../workflow/catalog'
import type { WorkflowFile } from '../../../workflow/file'
import type { Actor } from '../../auth/actor'
import { fromColumn, toLabel } from '../../db/text'
import type { Version } from '../../db/types'
import { runtime } from '../../runtime/current'
import { requireEditor, rightsOnEach } from '../access/held'

/** Without operations, which the editor fetches as the draft comes to name them. */
export async function getCatalog(actor: Actor): Promise<Catalog> {
  await requireEditor(actor)
  return readCatalog(actor, [])
}

/** What a draft is checked and frozen against. */
export function catalogFor(actor: Actor, { nodes }: WorkflowFile): Promise<Catalog> {
  return readCatalog(actor, operationKeysIn(nodes))
}

async function readCatalog(actor: Actor, operationKeys: string[]): Promise<Catalog> {
  const { db } = runtime()
  const live = await db.$queryRaw<Pick<Version, 'workflowKey' | 'number' | 'name' | 'hash' | 'traits'>[]>`
    SELECT v."workflowKey", v."number", v."name", v."hash", v."traits"
    FROM "Workflow" w JOIN "Version" v ON v."workflowKey" = w."key" AND v."number" = w."liveVersion"
    WHERE NOT w."isArchived"`
  // Calling a workflow starts it, so it takes the right to start, or the one that can grant that.
  const heldOn = await rightsOnEach(actor)
  const callable = live.filter(
    ({ workflowKey }) => heldOn(workflowKey).has('start') || heldOn(workflowKey).has('publish'),
  )
  const modules = await db.module.findMany()
  const connections = await db.connection.findMany({
    select: { name: true, title: true, settings: true, grants: true, _count: { select: { operations: true } } },
  })
  const operations = await db.operation.findMany({ where: { key: { in: operationKeys.map(toLabel) } } })
  return {
    workflows: Object.fromEntries(
      callable.map(({ workflowKey, number, name, hash, traits }) => [
        workflowKey,
        { name, version: Number(number), hash, ...fromColumn<Traits>(traits) },
      ]),
    ),
    modules: Object.fromEntries(modules.map(({ name, code }) => [name, fromColumn<string>(code)])),
    connections: Object.fromEntries(
      connections.map(({ name, title, grants, _count, ...row }) => {
        const settings = fromColumn<ConnectionSettings>(row.settings)
        const workflows = grants.map(({ workflowKey }) => workflowKey)
        return [
          name,
          { title, kind: settings.kind, address: addressOf(settings), workflows, operationCount: _count.operations },
        ]
      }),
    ),
    operations: Object.fromEntries(operations.map(({ key, content }) => [key, fromColumn<Operation>(content)])),
  }
}
