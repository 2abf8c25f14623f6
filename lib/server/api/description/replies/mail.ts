import { z } from 'zod'
import { mailStatuses } from '../../../mail/rows'
import type { MailSetUp, MailSummary, MailView } from '../../../services/mails'
import { count, flag, text, texts, time, view } from './common'

export const mailSummary = view<MailSummary>('MailSummary')(
  z.object({
    id: text,
    kind: z.enum(['assignment', 'reminder', 'outcome', 'alert', 'email', 'invitation', 'reset', 'test']),
    status: z.enum(mailStatuses),
    to: texts,
    cc: texts,
    replyTo: texts,
    subject: text,
    request: text.nullable(),
    sentTo: texts.describe('Those for whom the server has taken it.'),
    attempts: count,
    problem: text.nullable(),
    createdAt: time,
    nextTryAt: time.nullable(),
  }),
)

export const mail = view<MailView>('Mail')(mailSummary.extend({ text }))

export const mailSetUp = view<MailSetUp>('MailSetUp')(
  z.object({
    hasSmtp: flag,
    server: text.optional(),
    from: text.optional(),
    waiting: count.optional(),
    failed: count.optional(),
  }),
)
