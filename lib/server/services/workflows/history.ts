import { type Actor, toPerson } from '../../auth/actor'
import { runtime } from '../../runtime/current'
import { parseInput } from '../input'
import { type Page, pageByNumber, toPage } from '../paging'
import { findWorkflowToEdit } from './find'
import type { WorkflowEventView } from './views'

/** Newest first. */
export async function listHistory(actor: Actor, key: string, query: unknown = {}): Promise<Page<WorkflowEventView>> {
  await findWorkflowToEdit(actor, key)
  const { after, limit } = parseInput(pageByNumber, query)
  const rows = await runtime().db.workflowEvent.findMany({
    where: { workflowKey: key, number: { lt: after } },
    include: { by: true },
    orderBy: { number: 'desc' },
    take: limit + 1,
  })
  return toPage(
    rows,
    limit,
    ({ number }) => number,
    ({ number, kind, version, note, by, at }) => ({
      number,
      kind: kind as WorkflowEventView['kind'],
      version,
      note,
      by: toPerson(by),
      at: at.toISOString(),
    }),
  )
}
