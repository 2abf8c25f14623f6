import { randomUUID } from 'node:crypto'
import { limits } from '../../limits'
import { toColumn } from '../db/text'
import type { Prisma } from '../db/types'
import { type Letter, toLine } from './letter'

export type MailKind = 'assignment' | 'reminder' | 'outcome' | 'alert' | 'email' | 'invitation' | 'reset' | 'test'

/** `kept`: there was no SMTP server, so it stays in the outbox. `dropped`: it was out of date before it could be sent. */
export const mailStatuses = ['waiting', 'sent', 'failed', 'kept', 'dropped'] as const

export type MailStatus = (typeof mailStatuses)[number]

export type MailRow = Prisma.MailGetPayload<object>

export interface Addresses {
  to: string[]
  cc?: string[]
  replyTo?: string[]
}

export interface Message {
  subject: string
  letter: Letter
}

export interface NewMail extends Addresses, Message {
  id?: string
  kind: MailKind
  requestId?: string
  taskId?: string
  linkId?: string
}

export function toMailRow(mail: NewMail, hasSmtp: boolean): Prisma.MailCreateManyInput {
  const { id = randomUUID(), to, cc, replyTo, subject, letter, ...columns } = mail
  const now = new Date()
  return {
    ...columns,
    id,
    status: hasSmtp ? 'waiting' : 'kept',
    dueAt: hasSmtp ? now : null,
    createdAt: now,
    addresses: toColumn({ to, cc, replyTo }) as string,
    subject: toLine(subject, limits.mail.subjectLength),
    letter: toColumn(letter) as string,
  }
}

/** The admin of THROUGHLINE_ADMIN_KEY has an address under this reserved name. */
export function hasMailbox({ email }: { email: string }): boolean {
  return !email.endsWith('.invalid')
}
