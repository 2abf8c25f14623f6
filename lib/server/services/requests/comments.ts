// A request's thread. Whoever sees the request's values reads it and adds to it.

import { z } from 'zod'
import { limits } from '../../../limits'
import type { Person } from '../../../nodes/kind'
import { type Actor, toPerson } from '../../auth/actor'
import { fromColumn, toColumn } from '../../db/text'
import type { Prisma } from '../../db/types'
import { runtime } from '../../runtime/current'
import { lacking } from '../access/held'
import { conflict } from '../errors'
import { parseInput, remark } from '../input'
import { type Page, pageByNumber, toPage } from '../paging'
import { findVisibleRequest } from './find'
import { sightOf } from './sight'

export interface CommentView {
  id: string
  by: Person
  at: string
  text: string
}

const withAuthor = { author: { select: { id: true, email: true, name: true } } } as const

export const commenting = z.strictObject({ text: remark.refine((text) => text !== null, 'must not be empty') })

/** Oldest first. */
export async function listComments(actor: Actor, requestId: string, query: unknown = {}): Promise<Page<CommentView>> {
  await requireThread(actor, requestId)
  const { after, limit } = parseInput(pageByNumber, query)
  const rows = await runtime().db.comment.findMany({
    where: { requestId, number: { gt: after } },
    include: withAuthor,
    orderBy: { number: 'asc' },
    take: limit + 1,
  })
  return toPage(rows, limit, ({ number }) => number, toCommentView)
}

export async function addComment(actor: Actor, requestId: string, input: unknown): Promise<CommentView> {
  const { db } = runtime()
  await requireThread(actor, requestId)
  const { text } = parseInput(commenting, input)
  if ((await db.comment.count({ where: { requestId } })) >= limits.commentsPerRequest) {
    throw conflict('too_many_comments', `A request takes at most ${limits.commentsPerRequest} comments.`)
  }
  const data = { requestId, authorId: actor.id, at: new Date(), text: toColumn(text) as string }
  return toCommentView(await db.comment.create({ data, include: withAuthor }))
}

async function requireThread(actor: Actor, requestId: string): Promise<void> {
  const { seesValues } = await sightOf(actor, await findVisibleRequest(actor, requestId))
  if (!seesValues) throw lacking('data', 'read or write comments on other people’s requests')
}

function toCommentView(row: Prisma.CommentGetPayload<{ include: typeof withAuthor }>): CommentView {
  return { id: String(row.number), by: toPerson(row.author), at: row.at.toISOString(), text: fromColumn(row.text) }
}
