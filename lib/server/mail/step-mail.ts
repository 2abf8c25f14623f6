// The work of an Email node.
import { setTimeout as sleep } from 'node:timers/promises'
import { isDemoPerson } from '../../demo-people'
import { limits } from '../../limits'
import { candidatesIn } from '../../nodes/assignees'
import { isBuiltIn, noPersonBehind } from '../../nodes/built-in'
import { isAddress, TOO_MANY_RECIPIENTS } from '../../nodes/kinds/email'
import type { Fault, MailWork, WorkOptions, WorkResult } from '../../nodes/work'
import { fromColumn } from '../db/text'
import type { Db } from '../db/types'
import { findPeople } from '../runtime/directory'
import type { Post } from './post'
import { type Addresses, hasMailbox, toMailRow } from './rows'
import type { Verdicts } from './smtp'

const NOBODY: Fault = { code: 'no_recipient', message: 'There is nobody to send the mail to' }

/**
 * Queues the mail under the step's id, and waits for one try. The step fails if the server refuses it for everybody.
 * Otherwise the step is done, and the queue sees to the rest.
 */
export async function sendStepMail(post: Post, work: MailWork, options: WorkOptions): Promise<WorkResult> {
  const { db } = post
  const { idempotencyKey: id, requestId } = options
  const earlier = await db.mail.findUnique({ where: { id } })
  // A step that was refused has been retried, perhaps with a corrected address.
  if (earlier && isRefused(earlier)) await db.mail.deleteMany({ where: { id, status: 'failed' } })

  if (!earlier || isRefused(earlier)) {
    const { to, cc, replyTo } = await addressesOf(db, work)
    if (to.length === 0)
      return failure({ ...NOBODY, message: work.to.map(noPersonBehind).find(Boolean) ?? NOBODY.message })
    if (Math.max(to.length + cc.length, replyTo.length) > limits.mail.recipients) return failure(TOO_MANY_RECIPIENTS)
    const message = { subject: work.subject, letter: { paragraphs: work.body.split(/\r?\n\r?\n/) } }
    const row = toMailRow({ id, kind: 'email', requestId, to, cc, replyTo, ...message }, post.hasSmtp)
    await db.mail.upsert({ where: { id }, create: row, update: { id } })
  }
  await withinTime(post.deliver(id), options)

  const mail = await db.mail.findUnique({ where: { id } })
  if (!mail || !isRefused(mail)) return { ok: true, value: null }
  return failure({
    code: 'mail_refused',
    message: 'The mail server refused the mail',
    detail: mail.problem ?? undefined,
  })
}

function isRefused({ status, verdicts }: { status: string; verdicts: string | null }): boolean {
  return status === 'failed' && !Object.values(fromColumn<Verdicts>(verdicts) ?? {}).includes('sent')
}

function failure(fault: Fault): WorkResult {
  return { ok: false, fault, retry: 'never' }
}

async function addressesOf(db: Db, work: MailWork): Promise<Required<Addresses>> {
  const lookUp = async (recipients: string[]): Promise<string[]> => {
    const named = recipients.filter((recipient) => !isAddress(recipient))
    const people = candidatesIn(await findPeople(db, named)).map(({ person }) => person)
    const written = recipients.filter((email) => isAddress(email) && !isBuiltIn({ email }) && !isDemoPerson({ email }))
    const addresses = [...written, ...people.filter(hasMailbox).map(({ email }) => email)]
    return [...new Set(addresses.map((address) => address.toLowerCase()))]
  }
  const to = await lookUp(work.to)
  const cc = (await lookUp(work.cc)).filter((address) => !to.includes(address))
  return { to, cc, replyTo: await lookUp(work.replyTo) }
}

async function withinTime(delivery: Promise<void>, { timeoutMs, signal }: WorkOptions): Promise<void> {
  const isOver = new AbortController()
  const timeUp = sleep(timeoutMs, undefined, { signal: AbortSignal.any([signal, isOver.signal]) }).catch(() => {})
  await Promise.race([delivery, timeUp]).finally(() => isOver.abort())
}
