// What the demo company has made. Each thing is written down before it is made, so that a crash leaves none unknown.
import type { Transaction } from '../../db/types'

/**
 * `member`: a real person whom loading put into the demo groups. Its own people are found by their addresses, and
 * requests through their workflows.
 */
type Kind = 'group' | 'workflow' | 'member'

export async function record(db: Transaction, kind: Kind, ids: string[]): Promise<void> {
  await db.demoPart.createMany({ data: ids.map((id) => ({ kind, id })) })
}

export async function recorded(db: Transaction, kind: Kind): Promise<string[]> {
  const parts = await db.demoPart.findMany({ where: { kind }, orderBy: { id: 'asc' } })
  return parts.map(({ id }) => id)
}
