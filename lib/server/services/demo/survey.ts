// What removing the demo company takes, and what it leaves because real work has come to depend on it.
import { counted } from '../../../counted'
import { writeJson } from '../../../value'
import type { WorkflowFile } from '../../../workflow/file'
import { usesOf } from '../../../workflow/uses'
import { onlyPeople } from '../../auth/built-in-accounts'
import { DEMO_MARK } from '../../auth/demo-names'
import { fromColumn } from '../../db/text'
import type { Prisma, Transaction } from '../../db/types'
import { recorded } from './record'
import type { DemoRemoval } from './views'

export interface Survey {
  people: string[]
  /** The real people whom loading put into the demo groups. */
  members: string[]
  groups: string[]
  /** Those of the groups in which nobody else is left. */
  emptiedGroups: string[]
  workflows: string[]
  requests: Prisma.RequestWhereInput
  summary: DemoRemoval
}

interface Call {
  called: string
  by: { key: string; name: string }
}

export async function survey(db: Transaction): Promise<Survey> {
  const people = await recorded(db, 'person')
  const members = await recorded(db, 'member')
  const groups = await recorded(db, 'group')
  const keys = await recorded(db, 'workflow')
  const drafts = await readDrafts(db)
  const kept = await findKept(db, keys, await findCalls(db, keys, drafts))
  const workflows = keys.filter((key) => !kept.has(key))
  const requests: Prisma.RequestWhereInput = {
    workflowKey: { in: keys },
    OR: [
      { workflowKey: { in: workflows } },
      { requesterId: { in: people } },
      { tasks: { some: { assigneeId: { in: people } } } },
    ],
  }
  const joined = await db.membership.groupBy({
    by: 'group',
    where: { group: { in: groups }, userId: { notIn: [...people, ...members] } },
    orderBy: { group: 'asc' },
  })
  const keptGroups = joined.map(({ group }) => group)

  const ofRealPeople = await db.request.count({
    where: { ...requests, requesterId: { notIn: people }, requester: onlyPeople },
  })
  const staying = drafts.filter(({ key }) => !workflows.includes(key))
  const notes = [
    ...kept.values(),
    ...keptGroups.map((group) => `The group “${group}” stays, with the real people who were added to it.`),
    ...notesOnAskers(staying, groups),
    ...(ofRealPeople > 0 ? [`Also erased: ${counted(ofRealPeople, 'request')} that real people started in it.`] : []),
  ]
  const summary = {
    people: await db.user.count({ where: { id: { in: people } } }),
    workflows: workflows.length,
    requests: await db.request.count({ where: requests }),
    notes,
  }
  const emptiedGroups = groups.filter((group) => !keptGroups.includes(group))
  return { people, members, groups, emptiedGroups, workflows, requests, summary }
}

/** By key, a note on why it stays. */
async function findKept(db: Transaction, keys: string[], calls: Call[]): Promise<Map<string, string>> {
  const workflows = await db.workflow.findMany({
    where: { key: { in: keys } },
    select: {
      key: true,
      name: true,
      revision: true,
      webhook: { select: { isOn: true } },
      publicForm: { select: { isOn: true } },
      _count: { select: { scenarios: true } },
    },
    orderBy: { key: 'asc' },
  })
  const kept = new Map<string, string>()
  // One that stays holds on to those that it calls, so this goes on until a round adds none.
  for (let before = -1; before < kept.size; ) {
    before = kept.size
    for (const { key, name, revision, webhook, publicForm, _count } of workflows) {
      if (kept.has(key)) continue
      const keep = (reason: string): unknown => kept.set(key, `“${name}” stays, because ${reason}.`)
      const call = calls.find(({ called, by }) => called === key && (kept.has(by.key) || !keys.includes(by.key)))
      if (revision > 1 || _count.scenarios > 0) keep('somebody has worked on it')
      else if (webhook?.isOn || publicForm?.isOn) keep('its webhook or public form is switched on')
      else if (call) keep(`“${call.by.name}” calls it`)
    }
  }
  return kept
}

/** Only those that name something of a demo company, which few real ones do. */
async function readDrafts(db: Transaction): Promise<WorkflowFile[]> {
  const rows = await db.workflow.findMany({
    where: { draft: { contains: DEMO_MARK } },
    select: { draft: true },
    orderBy: { key: 'asc' },
  })
  return rows.map(({ draft }) => fromColumn<WorkflowFile>(draft))
}

/** Who calls which of these, in a draft or in any version. */
async function findCalls(db: Transaction, keys: string[], drafts: WorkflowFile[]): Promise<Call[]> {
  const published = await db.dependency.findMany({
    where: { kind: 'workflow', name: { in: keys } },
    select: { name: true, workflowKey: true, version: { select: { name: true } } },
  })
  return [
    ...drafts.flatMap((draft) => usesOf(draft).workflows.map((called) => ({ called, by: draft }))),
    ...published.map(({ name, workflowKey, version }) => ({
      called: name,
      by: { key: workflowKey, name: version.name },
    })),
  ]
}

function notesOnAskers(drafts: WorkflowFile[], groups: string[]): string[] {
  const asksOne = (text: string): boolean => groups.some((group) => text.includes(`group:${group}`))
  return drafts
    .filter((draft) => asksOne(writeJson(draft)))
    .map(({ name }) => `“${name}” asks a group of the demo company. Give it real assignees.`)
}
