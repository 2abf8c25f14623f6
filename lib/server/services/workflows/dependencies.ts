// Which live versions use which sub-workflows, modules and operations, and whether those have moved on since.

import type { Actor } from '../../auth/actor'
import { runtime } from '../../runtime/current'
import { findWorkflowToEdit } from './find'
import type { Dependencies, Use } from './views'

type Row = Omit<Use, 'isOutdated'> & { hash: string; presentHash: string | null }

export async function listUses(): Promise<Use[]> {
  const rows = await runtime().db.$queryRaw<Row[]>`
    SELECT w."key" AS "workflow", w."name" AS "workflowName", d."kind", d."name", d."usedVersion", d."hash",
      -- Where either side is archived, there is nothing to take up.
      CASE WHEN w."isArchived" OR called."isArchived" THEN d."hash" ELSE coalesce(m."hash", o."hash", live."hash") END AS "presentHash"
    FROM "Workflow" w
    JOIN "Dependency" d ON d."workflowKey" = w."key" AND d."versionNumber" = w."liveVersion"
    LEFT JOIN "Module" m ON d."kind" = 'module' AND m."name" = d."name"
    LEFT JOIN "Operation" o ON d."kind" = 'operation' AND o."key" = d."name"
    LEFT JOIN "Workflow" called ON d."kind" = 'workflow' AND called."key" = d."name"
    LEFT JOIN "Version" live ON live."workflowKey" = called."key" AND live."number" = called."liveVersion"
    WHERE d."kind" <> 'connection'
    ORDER BY w."key", d."name"`
  return rows.map(({ hash, presentHash, usedVersion, ...use }) => ({
    ...use,
    usedVersion: usedVersion === null ? null : Number(usedVersion),
    isOutdated: hash !== presentHash,
  }))
}

export async function usersOf(kind: Use['kind'], name: string): Promise<Use[]> {
  return (await listUses()).filter((use) => use.kind === kind && use.name === name)
}

export async function getDependencies(actor: Actor, key: string): Promise<Dependencies> {
  await findWorkflowToEdit(actor, key)
  const uses = await listUses()
  return {
    uses: uses.filter(({ workflow }) => workflow === key),
    usedBy: uses.filter(({ kind, name }) => kind === 'workflow' && name === key),
  }
}
