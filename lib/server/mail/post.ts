import { limits } from '../../limits'
import type { PasswordLinks } from '../auth/password-links'
import type { Config } from '../config'
import type { Db } from '../db/types'
import { log } from '../log'
import { Courier } from './courier'
import { digestDueAt, writeDigest } from './digest'
import { prune } from './prune'
import { createSmtp } from './smtp'

const RETRY_AFTER_ERROR_MS = 2000
const PRUNE_EVERY_MS = 600_000
/** Lets the commits of a burst share one round. */
const WAKE_DELAY_MS = 50

/** Sends what is due, and sleeps until more is. A process is woken for its own mails, and takes over those of others. */
export class Post {
  readonly hasSmtp: boolean
  readonly #courier: Courier | undefined
  readonly #longestSleepMs: number
  #timeout: NodeJS.Timeout | undefined
  #armedFor = Infinity
  #round: Promise<void> | undefined
  #prunedAt = 0
  #isStopped = false

  constructor(
    readonly db: Db,
    readonly isShared: boolean,
    links: PasswordLinks,
    { smtp, leaseMs }: Config,
  ) {
    this.hasSmtp = smtp !== undefined
    this.#courier = smtp && new Courier(db, createSmtp(smtp), links, leaseMs)
    this.#longestSleepMs = isShared ? leaseMs : PRUNE_EVERY_MS
  }

  async start(): Promise<void> {
    // With one process, whoever held a lease is gone.
    if (!this.isShared) await this.db.mail.updateMany({ where: { status: 'waiting' }, data: { dueAt: new Date() } })
    this.wake()
  }

  /** To be called once a mail or an incident has been committed. */
  wake(): void {
    this.#armFor(Date.now() + WAKE_DELAY_MS)
  }

  /** Tries a mail at once, for somebody who waits to hear how that went. */
  async deliver(id: string): Promise<void> {
    try {
      if (!this.#isStopped) await this.#courier?.seeTried(id)
    } finally {
      this.wake()
    }
  }

  async stop(): Promise<void> {
    this.#isStopped = true
    clearTimeout(this.#timeout)
    await (this.#courier?.stop(limits.shutdownGraceMs) ?? this.#round)
  }

  #armFor(time: number): void {
    if (this.#isStopped || time >= this.#armedFor) return
    this.#armedFor = time
    clearTimeout(this.#timeout)
    this.#timeout = setTimeout(() => this.#goOff(), Math.max(time - Date.now(), 0))
  }

  async #goOff(): Promise<void> {
    await this.#round
    if (this.#isStopped || this.#round) return
    this.#armedFor = Infinity
    this.#round = this.#doWhatIsDue()
      .catch((error) => {
        log.error({ error }, 'Mail could not be sent, and will be tried again')
        this.#armFor(Date.now() + RETRY_AFTER_ERROR_MS)
      })
      .finally(() => {
        this.#round = undefined
      })
  }

  async #doWhatIsDue(): Promise<void> {
    if (Date.now() - this.#prunedAt >= PRUNE_EVERY_MS) {
      this.#prunedAt = Date.now()
      await prune(this.db)
    }
    const digestAt = await digestDueAt(this.db)
    if (digestAt <= Date.now()) await writeDigest(this.db, this.hasSmtp)
    const nextAt = this.#courier ? await this.#sendSome(this.#courier) : Infinity
    this.#armFor(Math.min(digestAt, nextAt, Date.now() + this.#longestSleepMs))
  }

  /** Gives when to look again. */
  async #sendSome(courier: Courier): Promise<number> {
    const upcoming = await this.db.mail.findMany({
      where: { dueAt: { gte: new Date(0) } },
      select: { id: true, dueAt: true },
      orderBy: { dueAt: 'asc' },
      take: limits.mail.atOnce,
    })
    const due = upcoming.filter(({ dueAt }) => Number(dueAt) <= Date.now())
    if (!this.#isStopped) await Promise.all(due.map(({ id }) => courier.deliver(id)))
    return upcoming[0]?.dueAt?.getTime() ?? Infinity
  }
}
