import { defaultGrants } from '../../../rights'
import type { Prisma, Transaction, Workflow } from '../../db/types'

type DraftColumns = Pick<Prisma.WorkflowCreateInput, 'name' | 'description' | 'draft' | 'draftHash'>

export type Grant = Prisma.GrantCreateManyWorkflowInput

const usualGrants = defaultGrants.flatMap(([subject, given]) => given.map((right) => ({ subject, right })))

/** For a workflow that not everybody is meant to start. */
export const authorGrants: Grant[] = usualGrants.filter(({ subject }) => subject === 'authors')

export function addWorkflow(
  transaction: Transaction,
  key: string,
  columns: DraftColumns,
  grants: Grant[] = usualGrants,
): Promise<Workflow> {
  return transaction.workflow.create({
    data: { key, revision: 1, ...columns, grants: { createMany: { data: grants } } },
  })
}
