import { runtime } from '../../runtime/current'
import type { ConnectionUser } from './views'

/** A caller runs the version of a sub-workflow that it froze, which may use what the live one no longer does. */
export async function liveUsersOf(connection: string): Promise<ConnectionUser[]> {
  const rows = await runtime().db.$queryRaw<(Omit<ConnectionUser, 'isDirect'> & { own: string | null })[]>`
    WITH RECURSIVE users ("key", "number") AS (
      SELECT "workflowKey", "versionNumber" FROM "Dependency" WHERE "kind" = 'connection' AND "name" = ${connection}
      UNION
      SELECT d."workflowKey", d."versionNumber"
      FROM "Dependency" d JOIN users u ON d."kind" = 'workflow' AND d."name" = u."key" AND d."usedVersion" = u."number"
    )
    SELECT w."key" AS "workflow", w."name" AS "workflowName", own."name" AS "own"
    FROM "Workflow" w JOIN users u ON u."key" = w."key" AND u."number" = w."liveVersion"
    LEFT JOIN "Dependency" own ON own."workflowKey" = w."key" AND own."versionNumber" = w."liveVersion"
      AND own."kind" = 'connection' AND own."name" = ${connection}
    WHERE NOT w."isArchived"
    ORDER BY w."name"`
  return rows.map(({ own, ...user }) => ({ ...user, isDirect: own !== null }))
}
