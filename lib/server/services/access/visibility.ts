// Who sees a request. The list in `requests/list.ts` follows the same rule along its indexes, and a test in
// e2e/api/grants.test.ts holds all three forms together.
import type { Actor } from '../../auth/actor'
import type { Prisma } from '../../db/types'
import { reachesWorkflow } from '../rights'
import { workflowsWith } from './held'
import type { Involvement } from './involvement'

/** Those that they started or were asked about, and all of the workflows whose status they may see. */
export async function requestsVisibleTo(actor: Actor): Promise<Prisma.RequestWhereInput> {
  const { id, key } = actor
  if (key?.scope === 'start') return { AND: { requesterId: id, workflowKey: { in: key.workflows ?? undefined } } }
  const overseen = await workflowsWith(actor, 'status')
  if (!overseen) return {}
  return { OR: [{ requesterId: id }, { tasks: { some: { assigneeId: id } } }, { workflowKey: { in: overseen } }] }
}

/** As `requestsVisibleTo`, for one that is at hand. */
export function seesRequest(
  actor: Actor,
  { requesterId, workflowKey }: { requesterId: string; workflowKey: string },
  { held, wasAsked }: Involvement,
): boolean {
  if (actor.key?.scope === 'start') return requesterId === actor.id && reachesWorkflow(actor, workflowKey)
  return requesterId === actor.id || wasAsked || held.has('status')
}
