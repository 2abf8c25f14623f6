// One try at one mail, under a lease, so that of any number of processes one makes it.
import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { limits } from '../../limits'
import { findValidLink, type PasswordLinks } from '../auth/password-links'
import { fromColumn, toColumn } from '../db/text'
import type { Db, Prisma } from '../db/types'
import { log } from '../log'
import { type Letter, toHtml, toText } from './letter'
import type { Addresses, MailRow } from './rows'
import type { Smtp, Verdicts } from './smtp'

const RECORD_RETRY_MS = 1000
const LOOK_AGAIN_MS = 100

type Ending = Prisma.MailUpdateManyMutationInput

export class Courier {
  readonly #underWay = new Map<string, Promise<void>>()
  #isStopped = false

  constructor(
    readonly db: Db,
    readonly smtp: Smtp,
    readonly links: PasswordLinks,
    readonly leaseMs: number,
  ) {}

  /** Does nothing if the mail is not due, as when another process has it. */
  deliver(id: string): Promise<void> {
    // A round may have just taken the mail that somebody waits to hear about, so a second try waits for the first.
    const delivery: Promise<void> = Promise.allSettled([this.#underWay.get(id)])
      .then(() => this.#deliver(id))
      .finally(() => this.#underWay.get(id) === delivery && this.#underWay.delete(id))
    this.#underWay.set(id, delivery)
    return delivery
  }

  /** For somebody who waits to hear. If another process has just taken the mail, this ends when that one's try does. */
  async seeTried(id: string): Promise<void> {
    await this.deliver(id)
    const isHeld = (): Promise<number> =>
      this.db.mail.count({ where: { id, lease: { not: null }, dueAt: { gt: new Date() } } })
    while (!this.#isStopped && (await isHeld())) await sleep(LOOK_AGAIN_MS)
  }

  /** What is still under way after the grace is left to its lease. */
  async stop(graceMs: number): Promise<void> {
    this.#isStopped = true
    await Promise.race([Promise.allSettled(this.#underWay.values()), sleep(graceMs, undefined, { ref: false })])
    this.smtp.close()
  }

  async #deliver(id: string): Promise<void> {
    const held = { id, lease: randomUUID() }
    const leaseEnd = (): Date => new Date(Date.now() + this.leaseMs)
    const [mail] = await this.db.mail.updateManyAndReturn({
      where: { id, dueAt: { lte: new Date() } },
      data: { lease: held.lease, dueAt: leaseEnd(), attempts: { increment: 1 }, triedAt: new Date() },
    })
    if (!mail) return

    const renew = (): Promise<unknown> =>
      this.db.mail.updateMany({ where: held, data: { dueAt: leaseEnd() } }).catch(() => undefined)
    const renewal = setInterval(renew, this.leaseMs / 3)
    try {
      const problem = await whyOutdated(this.db, mail)
      await this.#record(held, problem ? { status: 'dropped', dueAt: null, problem } : await this.#send(mail))
    } finally {
      clearInterval(renewal)
    }
  }

  async #send(mail: MailRow): Promise<Ending> {
    const { id, subject, linkId, attempts } = mail
    const addresses = fromColumn<Addresses>(mail.addresses)
    const letter = fromColumn<Letter>(mail.letter)
    const earlier = fromColumn<Verdicts>(mail.verdicts) ?? {}
    const recipients = [...addresses.to, ...(addresses.cc ?? [])].filter((address) => !earlier[address])
    const link = linkId ? this.links.urlOf(linkId) : this.links.publicUrl + (letter.button?.path ?? '')
    const content = { subject, date: mail.createdAt, text: toText(letter, link), html: toHtml(letter, link) }

    const attempt = await this.smtp.send({ id, recipients, ...addresses, ...content })
    const verdicts = { ...earlier, ...attempt.verdicts }
    const isOwed = recipients.some((address) => !verdicts[address])
    const isRefused = Object.values(verdicts).includes('refused')
    const record = { verdicts: toColumn(verdicts), problem: attempt.problem ?? (isRefused ? mail.problem : null) }
    if (isOwed && attempts < limits.mail.tries) return { ...record, dueAt: new Date(Date.now() + pauseAfter(attempts)) }
    if (isOwed || isRefused) log.warn({ mail: id, kind: mail.kind }, 'A mail could not be delivered')
    return { ...record, status: isOwed || isRefused ? 'failed' : 'sent', dueAt: null }
  }

  /** Offered until the database takes it, or the mail would be sent a second time. */
  async #record(held: { id: string; lease: string }, ending: Ending): Promise<void> {
    for (;;) {
      try {
        await this.db.mail.updateMany({ where: held, data: { ...ending, lease: null } })
        return
      } catch (error) {
        log.error({ error, mail: held.id }, 'What became of a mail could not be recorded')
        await sleep(RECORD_RETRY_MS)
      }
    }
  }
}

function pauseAfter(attempts: number): number {
  const { first, longest } = limits.mail.pauseMs
  return Math.min(first * 2 ** (attempts - 1), longest)
}

async function whyOutdated(db: Db, { taskId, linkId }: MailRow): Promise<string | undefined> {
  if (linkId && !(await findValidLink(db, { id: linkId }))) return 'Its link was no longer valid.'
  if (!taskId) return undefined
  const isOpen = await db.task.count({ where: { id: taskId, status: { in: ['open', 'checking'] } } })
  return isOpen ? undefined : 'Its task had been closed.'
}
