// What removing the demo company takes, and what it leaves because real work has come to depend on it.
import { counted } from '../../../counted'
import { builtIn } from '../../../nodes/built-in'
import { writeJson } from '../../../value'
import type { WorkflowFile } from '../../../workflow/file'
import { usesOf } from '../../../workflow/uses'
import { onlyPeople } from '../../auth/built-in-accounts'
import { DEMO_MARK, demoPeople } from '../../auth/demo-names'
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
  const people = (await db.user.findMany({ where: demoPeople, select: { id: true } })).map(({ id }) => id)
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

  const notes = [
    ...kept.values(),
    ...keptGroups.map((group) => `The group “${group}” stays, with the real people who were added to it.`),
    ...(await notesOnAskers(db, drafts, groups, workflows)),
    ...(await notesOnRealRequests(db, requests, people)),
  ]
  const summary = {
    people: people.length,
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

/** The live version counts as well as the draft, since that is what would block. */
async function notesOnAskers(
  db: Transaction,
  drafts: WorkflowFile[],
  groups: string[],
  going: string[],
): Promise<string[]> {
  const live = await db.$queryRaw<{ key: string; name: string; content: string }[]>`
    SELECT w."key", w."name", v."content" FROM "Workflow" w
    JOIN "Version" v ON v."workflowKey" = w."key" AND v."number" = w."liveVersion"
    WHERE v."content" LIKE ${`%${DEMO_MARK}%`} ORDER BY w."key"`
  const askers = [...drafts.map((draft) => ({ ...draft, content: writeJson(draft) })), ...live].filter(
    ({ key, content }) => !going.includes(key) && groups.some((group) => content.includes(`group:${group}`)),
  )
  const names = new Map(askers.map(({ key, name }) => [key, name]))
  return [...names.values()].map(
    (name) => `“${name}” asks a group of the demo company. Give it real assignees, and publish it.`,
  )
}

/** The schedule of its nightly sync is the demo's own, so that one's requests are not told of. */
async function notesOnRealRequests(
  db: Transaction,
  going: Prisma.RequestWhereInput,
  people: string[],
): Promise<string[]> {
  const started = await db.request.count({ where: { ...going, requesterId: { notIn: people }, requester: onlyPeople } })
  const sent = await db.request.count({
    where: { ...going, requesterId: { in: [builtIn.webhook.id, builtIn.public_form.id] } },
  })
  const notes: string[] = []
  if (started > 0) notes.push(`Also erased: ${counted(started, 'request')} that real people started in it.`)
  if (sent > 0) notes.push(`Also erased: ${counted(sent, 'request')} that came by a webhook or a public form.`)
  return notes
}
