// Reading and changing who holds which rights on one workflow.

import { z } from 'zod'
import { limits } from '../../../limits'
import {
  forEverybody,
  grantedByPublishers,
  type Right,
  rightLook,
  rights,
  type Subject,
  wideSubjects,
  withImplied,
} from '../../../rights'
import type { Actor } from '../../auth/actor'
import { lockWorkflow } from '../../db/lock'
import type { Transaction } from '../../db/types'
import { runtime } from '../../runtime/current'
import { audit, type Deed } from '../audit/record'
import { conflict, forbidden, invalid } from '../errors'
import { label, parseInput } from '../input'
import { isAdmin } from '../rights'
import { emailAddress } from '../users/find'
import { findWorkflowToEdit, findWorkflowToPublish } from '../workflows/find'
import { ownRoleOf } from './held'

export interface GrantView {
  /** `everybody`, `authors`, `group:NAME` or an email address. */
  to: string
  /** What people call it. */
  name: string
  /** How many active people it stands for, if it is a group or a person. */
  people: number | null
  rights: Right[]
}

export interface Grants {
  items: GrantView[]
  /** The rights that the caller may give and take away. */
  grantable: Right[]
}

const receiver = z
  .string()
  .trim()
  .toLowerCase()
  .refine(
    (to) => Object.hasOwn(wideSubjects, to) || groupIn(to) !== undefined || emailAddress.safeParse(to).success,
    'must be "everybody", "authors", "group:NAME" or an email address',
  )

export const grantChanges = z.strictObject({
  grants: z.array(z.strictObject({ to: receiver, rights: z.array(z.enum(rights)) })).max(limits.grantsPerSave),
})

export async function getGrants(actor: Actor, key: string): Promise<Grants> {
  const { held } = await findWorkflowToEdit(actor, key)
  const { db } = runtime()
  const bySubject = await readGrants(db, key)
  const items = await Promise.all(
    [...bySubject].map(async ([subject, given]) => ({ ...(await describe(db, subject)), rights: given })),
  )
  const rank = ({ to }: GrantView): number =>
    [to === 'everybody', to === 'authors', groupIn(to), true].findIndex(Boolean)
  items.sort((left, right) => rank(left) - rank(right) || left.name.localeCompare(right.name))
  return { items, grantable: held.has('publish') ? [...grantableBy(actor)] : [] }
}

/** Those who are named get exactly these rights, with what they imply. The others keep theirs. */
export async function changeGrants(actor: Actor, key: string, input: unknown): Promise<Grants> {
  await findWorkflowToPublish(actor, key, 'change who has access')
  const { grants } = parseInput(grantChanges, input)

  await runtime().db.$transaction(async (transaction) => {
    await lockWorkflow(transaction, key)
    const current = await readGrants(transaction, key)
    for (const [index, { to, rights: given }] of grants.entries()) {
      const subject = await subjectOf(transaction, to, `grants.${index}.to`)
      const [before, after] = [current.get(subject) ?? [], withImplied(given)]
      if (before.join() === after.join()) continue
      requireAllowed(actor, subject, before, after, `grants.${index}.rights`)

      await transaction.grant.deleteMany({ where: { workflowKey: key, subject } })
      await transaction.grant.createMany({ data: after.map((right) => ({ workflowKey: key, subject, right })) })
      if (after.length > 0) current.set(subject, after)
      else current.delete(subject)
      await audit(transaction, actor, grantChanged(key, to, before, after))
    }
    if (current.size > limits.grantsPerSave) {
      throw conflict('too_many_grants', `A workflow has at most ${limits.grantsPerSave} grants. Use groups.`)
    }
    await requireWayBack(transaction, actor, current)
  })
  return getGrants(actor, key)
}

/** With no `to`, they are dropped, so that a later group of the same name starts with none. */
export async function moveGroupGrants(transaction: Transaction, by: Actor, from: string, to?: string): Promise<void> {
  const where = { subject: `group:${from}` }
  const held = await transaction.grant.findMany({ where })
  if (to === undefined) await transaction.grant.deleteMany({ where })
  else await transaction.grant.updateMany({ where, data: { subject: `group:${to}` } })

  for (const workflow of new Set(held.map(({ workflowKey }) => workflowKey))) {
    const given = held.filter(({ workflowKey }) => workflowKey === workflow).map(({ right }) => right as Right)
    const moved = withImplied(given)
    await audit(transaction, by, grantChanged(workflow, `group:${from}`, moved, []))
    if (to !== undefined) await audit(transaction, by, grantChanged(workflow, `group:${to}`, [], moved))
  }
}

function grantChanged(workflow: string, target: string, before: Right[], after: Right[]): Deed {
  const facts = { before: before.join(', ') || 'none', after: after.join(', ') || 'none' }
  return { action: 'grant_changed', workflow, target, facts }
}

function grantableBy(actor: Actor): readonly Right[] {
  return isAdmin(actor) ? rights : grantedByPublishers
}

function requireAllowed(actor: Actor, subject: Subject, before: Right[], after: Right[], field: string): void {
  const changed = rights.filter((right) => before.includes(right) !== after.includes(right))
  const reserved = changed.find((right) => !grantableBy(actor).includes(right))
  if (reserved) throw forbidden(`Only an admin can give or take away the right "${rightLook[reserved].label}".`)
  const tooWide = subject === 'everybody' && after.find((right) => !forEverybody.includes(right))
  if (tooWide) {
    const message = `The right "${rightLook[tooWide].label}" cannot go to everybody. Give it to a group`
    throw invalid('invalid_input', [{ field, message }])
  }
}

async function requireWayBack(transaction: Transaction, actor: Actor, grants: Map<Subject, Right[]>): Promise<void> {
  const role = ownRoleOf(actor)
  if (role === 'admin') return
  const groups = await transaction.membership.findMany({ where: { userId: actor.id } })
  const own: Subject[] = [`user:${actor.id}`, ...groups.map(({ group }): Subject => `group:${group}`)]
  if (role === 'author') own.push('authors')
  if (own.some((subject) => grants.get(subject)?.includes('publish'))) return
  throw conflict('locks_out', 'This would take away your own right to publish. Add yourself first, or ask an admin.')
}

async function readGrants(db: Transaction, workflowKey: string): Promise<Map<Subject, Right[]>> {
  const bySubject = new Map<Subject, Right[]>()
  for (const row of await db.grant.findMany({ where: { workflowKey } })) {
    const subject = row.subject as Subject
    bySubject.set(subject, withImplied([...(bySubject.get(subject) ?? []), row.right as Right]))
  }
  return bySubject
}

function groupIn(to: string): string | undefined {
  return to.startsWith('group:') ? label.safeParse(to.slice('group:'.length)).data : undefined
}

/** A group may have no members yet: those of single sign-on get theirs as people sign in. */
async function subjectOf(db: Transaction, to: string, field: string): Promise<Subject> {
  if (to === 'everybody' || to === 'authors') return to
  const group = groupIn(to)
  if (group !== undefined) return `group:${group}`
  const user = await db.user.findUnique({ where: { email: to }, select: { id: true } })
  if (!user) throw invalid('invalid_input', [{ field, message: `Nobody has the email ${to}` }])
  return `user:${user.id}`
}

async function describe(db: Transaction, subject: Subject): Promise<Omit<GrantView, 'rights'>> {
  if (subject === 'everybody' || subject === 'authors')
    return { to: subject, name: wideSubjects[subject], people: null }
  const group = groupIn(subject)
  if (group !== undefined) {
    return {
      to: subject,
      name: group,
      people: await db.membership.count({ where: { group, user: { banned: false } } }),
    }
  }
  const { email, name, banned } = await db.user.findUniqueOrThrow({ where: { id: subject.slice('user:'.length) } })
  return { to: email, name, people: banned ? 0 : 1 }
}
