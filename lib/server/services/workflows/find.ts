// Every service that is given a workflow's key starts here.

import type { Right } from '../../../rights'
import type { Plan } from '../../../workflow/plan'
import type { Actor } from '../../auth/actor'
import type { Workflow } from '../../db/types'
import { runtime } from '../../runtime/current'
import { type Held, lacking, rightsOn } from '../access/held'
import { notFound } from '../errors'
import { parseId } from '../input'

export type FoundWorkflow = Workflow & { held: Held }

/** To somebody with no right on it, it does not exist. */
export async function findWorkflow(actor: Actor, key: string, right: Right, deed: string): Promise<FoundWorkflow> {
  const held = await rightsOn(actor, parseId(key))
  const workflow = held.size > 0 && (await runtime().db.workflow.findUnique({ where: { key: parseId(key) } }))
  if (!workflow) throw notFound('workflow')
  if (!held.has(right)) throw lacking(right, deed)
  return { ...workflow, held }
}

export function findWorkflowToEdit(actor: Actor, key: string): Promise<FoundWorkflow> {
  return findWorkflow(actor, key, 'edit', 'work on it')
}

export function findWorkflowToPublish(actor: Actor, key: string, deed: string): Promise<FoundWorkflow> {
  return findWorkflow(actor, key, 'publish', deed)
}

export async function findPlan(key: string, number: number): Promise<Plan> {
  const { db, plans } = runtime()
  if ((await db.version.count({ where: { workflowKey: parseId(key), number } })) === 0) throw notFound('version')
  return plans.get(key, number)
}
