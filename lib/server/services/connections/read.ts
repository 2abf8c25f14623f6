import { z } from 'zod'
import { addressOf, lacksSecrets, secretNamesOf, signInOf } from '../../../nodes/call/connection'
import { type Actor, toPerson } from '../../auth/actor'
import type { OpenConnection } from '../../calls/connection-store'
import type { Prisma } from '../../db/types'
import { runtime } from '../../runtime/current'
import { requireEditor } from '../access/held'
import { notFound } from '../errors'
import { parseId, parseInput } from '../input'
import { type Page, pagingByText, toPage } from '../paging'
import { canManage } from './find'
import { liveUsersOf } from './users'
import type { ConnectionSummary, ConnectionView } from './views'

const include = { owner: true, grants: true, _count: { select: { operations: true } } } as const

type Row = Prisma.ConnectionGetPayload<{ include: typeof include }>

export const connectionListing = z.object(pagingByText)

export async function listConnections(actor: Actor, query: unknown = {}): Promise<Page<ConnectionSummary>> {
  await requireEditor(actor)
  const { after, limit } = parseInput(connectionListing, query)
  const { db, calls } = runtime()
  const where = { name: { gt: after } }
  const rows = await db.connection.findMany({ where, include, orderBy: { name: 'asc' }, take: limit + 1 })
  return toPage(
    rows,
    limit,
    ({ name }) => name,
    (row) => toSummary(actor, row, calls.store.open(row)),
  )
}

export async function getConnection(actor: Actor, name: string): Promise<ConnectionView> {
  await requireEditor(actor)
  const { db, calls } = runtime()
  const row = await db.connection.findUnique({ where: { name: parseId(name) }, include })
  if (!row) throw notFound('connection')
  const opened = calls.store.open(row)
  const endsAt = endOfSignIn(opened)
  return {
    ...toSummary(actor, row, opened),
    settings: opened.settings,
    secretsSet: secretNamesOf(opened.settings).filter((secret) => opened.secrets[secret]),
    usedBy: await liveUsersOf(name),
    signInEndsAt: endsAt === undefined ? null : new Date(endsAt).toISOString(),
  }
}

function toSummary(actor: Actor, row: Row, opened: OpenConnection): ConnectionSummary {
  return {
    name: row.name,
    title: row.title,
    kind: opened.settings.kind,
    address: addressOf(opened.settings),
    owner: toPerson(row.owner),
    workflows: row.grants.map(({ workflowKey }) => workflowKey).sort(),
    operationCount: row._count.operations,
    lacks: lackOf(opened),
    canManage: canManage(actor, row),
    revision: row.revision,
    updatedAt: row.updatedAt.toISOString(),
  }
}

function lackOf(opened: OpenConnection): ConnectionSummary['lacks'] {
  if (opened.isUnreadable || lacksSecrets(opened.settings, opened.secrets)) return 'credentials'
  const isSignedIn = opened.token && (endOfSignIn(opened) ?? Infinity) > Date.now()
  return signInOf(opened.settings) && !isSignedIn ? 'sign_in' : null
}

function endOfSignIn({ settings, token }: OpenConnection): number | undefined {
  return signInOf(settings) && !token?.refreshToken ? token?.renewAt : undefined
}
