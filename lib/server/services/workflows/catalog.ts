import type { Catalog, Traits } from '../../../workflow/catalog'
import type { Actor } from '../../auth/actor'
import { fromColumn } from '../../db/text'
import type { Version } from '../../db/types'
import { runtime } from '../../runtime/current'
import { requireAuthor } from '../rights'

/** What drafts are checked and frozen against. */
export async function getCatalog(actor: Actor): Promise<Catalog> {
  requireAuthor(actor)
  const { db } = runtime()
  const live = await db.$queryRaw<Pick<Version, 'workflowKey' | 'number' | 'name' | 'hash' | 'traits'>[]>`
    SELECT v."workflowKey", v."number", v."name", v."hash", v."traits"
    FROM "Workflow" w JOIN "Version" v ON v."workflowKey" = w."key" AND v."number" = w."liveVersion"
    WHERE NOT w."isArchived"`
  const modules = await db.module.findMany()
  return {
    workflows: Object.fromEntries(
      live.map(({ workflowKey, number, name, hash, traits }) => [
        workflowKey,
        { name, version: Number(number), hash, ...fromColumn<Traits>(traits) },
      ]),
    ),
    modules: Object.fromEntries(modules.map(({ name, code }) => [name, fromColumn<string>(code)])),
  }
}
