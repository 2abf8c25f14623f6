// The demo company's own copies of the examples.
import type { Json } from '../../../value'
import type { WorkflowFile, WorkflowNode } from '../../../workflow/file'
import type { Actor } from '../../auth/actor'
import { runtime } from '../../runtime/current'
import { addWorkflow, authorGrants } from '../workflows/add'
import { callingCopies, exampleKeys, readExample } from '../workflows/examples'
import { publishWorkflow } from '../workflows/publish'
import { draftColumns } from '../workflows/save-draft'
import { groupOf, type Team } from './people'
import { record } from './record'

const EXAMPLE_ASSIGNEE = 'role:admin'

/** Who takes the admins' place: by workflow and node, or in a table by the level that the row names. */
const teamsAsked: Record<string, Team> = {
  'purchase-request Managing director': 'directors',
  'purchase-request Finance': 'finance',
  'purchase-request IT': 'it',
  'purchase-request Team lead': 'leads',
  'leave-request approval': 'leads',
  'employee-onboarding contract': 'hr',
  'employee-onboarding welcome': 'leads',
  'it-setup laptop': 'it',
  'invoice-matching approval': 'finance',
  'vendor-order phone': 'purchasing',
}

export function demoKeyOf(example: string, tag: string): string {
  return `${example}-${tag}`
}

export async function publishCopies(admin: Actor, tag: string): Promise<void> {
  for (const example of exampleKeys) {
    const { file, parts } = readExample(example)
    for (const part of parts) await publishCopy(admin, part, tag, false)
    await publishCopy(admin, file, tag, true)
  }
}

async function publishCopy(admin: Actor, original: WorkflowFile, tag: string, hasForm: boolean): Promise<void> {
  const key = demoKeyOf(original.key, tag)
  // The notes tell of the assignees that are swapped here.
  const { notes: _, nodes, ...rest } = callingCopies(original, (called) => demoKeyOf(called, tag))
  const file: WorkflowFile = {
    ...rest,
    key,
    name: `${original.name} (demo)`,
    nodes: nodes.map((node) => askingDemoGroups(node, original.key, tag)),
  }
  // Not everybody, or a colleague could take its form for the real one.
  const starters = hasForm ? [{ subject: `group:${groupOf('staff', tag)}`, right: 'start' }] : []
  await runtime().db.$transaction(async (transaction) => {
    await record(transaction, 'workflow', [key])
    await addWorkflow(transaction, key, draftColumns(file), [...authorGrants, ...starters])
  })
  await publishWorkflow(admin, key)
}

function askingDemoGroups(node: WorkflowNode, workflow: string, tag: string): WorkflowNode {
  function swapped(written: Json, team: Team | undefined): Json[] {
    return (written as Json[]).map((assignee) => {
      if (assignee !== EXAMPLE_ASSIGNEE) return assignee
      if (!team) throw new Error(`No team of the demo company is named for ${node.id} of ${workflow}`)
      return `group:${groupOf(team, tag)}`
    })
  }
  const { assignees, escalateTo, rows } = node.config
  const config = { ...node.config }
  if (assignees) config.assignees = swapped(assignees, teamsAsked[`${workflow} ${node.id}`])
  if (escalateTo) config.escalateTo = swapped(escalateTo, 'hr')
  if (rows) config.rows = (rows as Json[][]).map((row) => swapped(row, teamsAsked[`${workflow} ${row.at(-2)}`]))
  return { ...node, config }
}
