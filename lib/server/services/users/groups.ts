// A group is its members: it exists for as long as it has one.

import { z } from 'zod'
import { limits } from '../../../limits'
import type { Actor } from '../../auth/actor'
import { lock } from '../../db/lock'
import { toLabel } from '../../db/text'
import type { Transaction } from '../../db/types'
import { runtime } from '../../runtime/current'
import { moveGroupGrants } from '../access/grants'
import { requireEditor } from '../access/held'
import { audit } from '../audit/record'
import { conflict, invalid, notFound } from '../errors'
import { label, parseInput } from '../input'
import { type Page, pagingByText, toPage } from '../paging'
import { requireAdmin } from '../rights'
import { containing } from '../search'
import { emailAddress, findActiveUser } from './find'

export interface GroupSummary {
  name: string
  members: number
}

export interface GroupView extends GroupSummary {
  /** Those whose live versions name it. */
  workflows: { key: string; name: string }[]
}

const groupName = label.toLowerCase()
const emails = z.array(emailAddress).max(limits.pageSize.max).default([])
export const groupFilters = z.object({
  ...pagingByText,
  q: z.string().trim().toLowerCase().transform(toLabel).optional(),
})
export const groupChanges = z.strictObject({ name: groupName.optional(), add: emails, remove: emails })

const parseName = (name: unknown): string => parseInput(groupName, name, () => 'The name')

export async function listGroups(actor: Actor, query: unknown): Promise<Page<GroupSummary>> {
  await requireEditor(actor)
  const { after, limit, q } = parseInput(groupFilters, query)
  const rows = await runtime().db.membership.groupBy({
    by: 'group',
    where: { group: { gt: after, ...(q && containing(q)) } },
    _count: true,
    orderBy: { group: 'asc' },
    take: limit + 1,
  })
  return toPage(
    rows,
    limit,
    ({ group }) => group,
    ({ group, _count }) => ({ name: group, members: _count }),
  )
}

export async function getGroup(actor: Actor, given: string): Promise<GroupView> {
  await requireEditor(actor)
  const name = parseName(given)
  const members = await runtime().db.membership.count({ where: { group: name } })
  if (members === 0) throw notFound('group')
  return { name, members, workflows: await workflowsNaming(name) }
}

/** In an assignee, a table's cell or a text inside an expression. One that is put together as it runs is not found. */
async function workflowsNaming(group: string): Promise<GroupView['workflows']> {
  const rows = await runtime().db.$queryRaw<{ key: string; name: string; content: string }[]>`
    SELECT w."key", w."name", v."content" FROM "Workflow" w
    JOIN "Version" v ON v."workflowKey" = w."key" AND v."number" = w."liveVersion"
    WHERE NOT w."isArchived" AND lower(v."content") LIKE '%group:%' ORDER BY w."name"`
  const inJson = JSON.stringify(group).slice(1, -1)
  const naming = new RegExp(`group: *${inJson.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')} *["'\`,;>\\\\]`, 'i')
  return rows.filter(({ content }) => naming.test(content)).map(({ key, name }) => ({ key, name }))
}

/** Adding somebody to a group that does not exist makes it. */
export async function changeGroup(actor: Actor, given: string, input: unknown): Promise<GroupSummary> {
  requireAdmin(actor, 'change groups')
  const group = parseName(given)
  const { name = group, add, remove } = parseInput(groupChanges, input)
  return runtime().db.$transaction(async (transaction) => {
    await lock(transaction, 'users')
    const { membership } = transaction
    const sizeOf = (name: string): Promise<number> => membership.count({ where: { group: name } })
    if (add.length === 0 && (await sizeOf(group)) === 0) throw notFound('group')
    if (name !== group) await requireRenamable(transaction, group, name)

    for (const email of add) await addMember(transaction, group, email)
    await membership.deleteMany({ where: { group, user: { email: { in: remove } } } })
    if (name !== group) {
      await membership.updateMany({ where: { group }, data: { group: name } })
      await moveGroupGrants(transaction, actor, group, name)
    }
    const facts = {
      name: name === group ? undefined : name,
      added: add.join(', ') || undefined,
      removed: remove.join(', ') || undefined,
    }
    await audit(transaction, actor, { action: 'group_changed', target: `group:${group}`, facts })
    return { name, members: await sizeOf(name) }
  })
}

async function requireRenamable({ membership, grant }: Transaction, group: string, name: string): Promise<void> {
  if (await membership.findFirst({ where: { group: name } }))
    throw conflict('group_exists', `There is a group "${name}" already.`)
  if (await grant.findFirst({ where: { subject: `group:${name}` } })) {
    throw conflict('group_exists', `The name "${name}" holds rights on a workflow, which these people would gain.`)
  }
  if (await membership.findFirst({ where: { group, isFromSignOn: true } })) {
    throw conflict(
      'group_of_provider',
      'This group comes from the identity provider, which would go on using its old name.',
    )
  }
}

async function addMember(transaction: Transaction, group: string, email: string): Promise<void> {
  const { id: userId, name } = await findActiveUser(transaction, email, 'add')
  const groups = await transaction.membership.findMany({ where: { userId } })
  if (groups.some((held) => held.group === group)) {
    // It is now the admin's, and no longer the identity provider's to take away.
    await transaction.membership.updateMany({ where: { group, userId }, data: { isFromSignOn: false } })
    return
  }
  if (groups.length >= limits.groupsPerUser) {
    throw invalid('invalid_input', [{ field: 'add', message: `${name} is in ${limits.groupsPerUser} groups already` }])
  }
  await transaction.membership.create({ data: { group, userId } })
}

export async function deleteGroup(actor: Actor, name: string): Promise<void> {
  requireAdmin(actor, 'change groups')
  const group = parseName(name)
  await runtime().db.$transaction(async (transaction) => {
    const { count } = await transaction.membership.deleteMany({ where: { group } })
    if (count === 0) throw notFound('group')
    await moveGroupGrants(transaction, actor, group)
    await audit(transaction, actor, { action: 'group_changed', target: `group:${group}`, facts: { deleted: true } })
  })
}
