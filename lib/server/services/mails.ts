// The record of mail, which without an SMTP server is the outbox.

import { z } from 'zod'
import type { Actor } from '../auth/actor'
import { fromColumn, toColumn } from '../db/text'
import { testLetter } from '../mail/account-letters'
import { type Letter, toText } from '../mail/letter'
import { type Addresses, type MailKind, type MailRow, type MailStatus, mailStatuses, toMailRow } from '../mail/rows'
import type { Verdicts } from '../mail/smtp'
import { runtime } from '../runtime/current'
import { requireEditor } from './access/held'
import { conflict, notFound } from './errors'
import { parseId, parseInput } from './input'
import { type Page, pagingByNumber, toPage } from './paging'
import { isAdmin, requireAdmin } from './rights'
import { emailAddress } from './users/find'

/** An admin who could read it could sign in as its owner, unnoticed. */
const WITHHELD = '(this personal link is not stored)'

export interface MailSetUp {
  hasSmtp: boolean
  /** For admins alone. */
  server?: string
  from?: string
  waiting?: number
  failed?: number
}

export interface MailSummary extends Required<Addresses> {
  id: string
  kind: MailKind
  status: MailStatus
  subject: string
  request: string | null
  /** Those for whom the server has taken it. */
  sentTo: string[]
  attempts: number
  problem: string | null
  createdAt: string
  nextTryAt: string | null
}

export interface MailView extends MailSummary {
  text: string
}

export async function getMailSetUp(actor: Actor): Promise<MailSetUp> {
  await requireEditor(actor)
  const { db, config } = runtime()
  const { smtp } = config
  if (!smtp || !isAdmin(actor)) return { hasSmtp: smtp !== undefined }
  return {
    hasSmtp: true,
    server: `${smtp.host}:${smtp.port}`,
    from: smtp.from.address,
    waiting: await db.mail.count({ where: { status: 'waiting' } }),
    failed: await db.mail.count({ where: { status: 'failed' } }),
  }
}

export const mailFilters = z.object({
  ...pagingByNumber,
  status: z.enum(mailStatuses).optional(),
  request: z.string().optional(),
})

/** Newest first. */
export async function listMails(actor: Actor, query: unknown = {}): Promise<Page<MailSummary>> {
  requireAdmin(actor, 'read mail')
  const { after, limit, status, request } = parseInput(mailFilters, query)
  const rows = await runtime().db.mail.findMany({
    where: { number: { lt: after }, status, requestId: request && parseId(request) },
    omit: { letter: true },
    orderBy: { number: 'desc' },
    take: limit + 1,
  })
  return toPage(rows, limit, ({ number }) => number, toSummary)
}

export async function getMail(actor: Actor, id: string): Promise<MailView> {
  const mail = await findMail(actor, id)
  const letter = fromColumn<Letter>(mail.letter)
  const link = mail.linkId ? WITHHELD : runtime().config.publicUrl + (letter.button?.path ?? '')
  return { ...toSummary(mail), text: toText(letter, link) }
}

/** Tries a failed or waiting mail now, for the recipients who have not got it. */
export async function retryMail(actor: Actor, id: string): Promise<MailView> {
  const mail = await findMail(actor, id)
  requireSmtp()
  if (!(await requeue(mail))) throw conflict('not_failed', 'Only a mail that has failed or is waiting can be retried.')
  await runtime().post.deliver(id)
  return getMail(actor, id)
}

/** For after the settings have been mended. */
export async function retryFailedMails(actor: Actor): Promise<{ retried: number }> {
  requireAdmin(actor, 'send mail again')
  requireSmtp()
  const { db, post } = runtime()
  let retried = 0
  const failed = await db.mail.findMany({ where: { status: 'failed' }, select: { id: true, verdicts: true } })
  for (const mail of failed) if (await requeue(mail)) retried++
  post.wake()
  return { retried }
}

export const testMail = z.strictObject({ to: emailAddress.optional() })

/** Gives the mail as it stands after one try. */
export async function sendTestMail(actor: Actor, input: unknown): Promise<MailView> {
  requireAdmin(actor, 'send a test mail')
  const { to = actor.email } = parseInput(testMail, input)
  const { db, post } = runtime()
  const data = toMailRow({ kind: 'test', to: [to], ...testLetter(actor) }, post.hasSmtp)
  await db.mail.createMany({ data })
  await post.deliver(data.id)
  return getMail(actor, data.id)
}

function requireSmtp(): void {
  if (!runtime().post.hasSmtp) throw conflict('no_smtp', 'No mail server is set up.')
}

async function findMail(actor: Actor, id: string): Promise<MailRow> {
  requireAdmin(actor, 'read mail')
  const mail = await runtime().db.mail.findUnique({ where: { id: parseId(id) } })
  if (!mail) throw notFound('mail')
  return mail
}

async function requeue({ id, verdicts }: Pick<MailRow, 'id' | 'verdicts'>): Promise<boolean> {
  const sent = Object.fromEntries(sentTo(verdicts).map((address) => [address, 'sent']))
  const { count } = await runtime().db.mail.updateMany({
    where: { id, verdicts, lease: null, status: { in: ['failed', 'waiting'] } },
    data: { status: 'waiting', dueAt: new Date(), attempts: 0, verdicts: toColumn(sent) },
  })
  return count > 0
}

function sentTo(column: string | null): string[] {
  const verdicts = fromColumn<Verdicts>(column) ?? {}
  return Object.keys(verdicts).filter((address) => verdicts[address] === 'sent')
}

function toSummary(mail: Omit<MailRow, 'letter'>): MailSummary {
  const { id, subject, attempts, problem } = mail
  const { to, cc = [], replyTo = [] } = fromColumn<Addresses>(mail.addresses)
  return {
    id,
    kind: mail.kind as MailKind,
    status: mail.status as MailStatus,
    to,
    cc,
    replyTo,
    subject,
    request: mail.requestId,
    sentTo: sentTo(mail.verdicts),
    attempts,
    problem,
    createdAt: mail.createdAt.toISOString(),
    nextTryAt: mail.lease ? null : (mail.dueAt?.toISOString() ?? null),
  }
}
