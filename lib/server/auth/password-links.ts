// One-time links to set a password. better-auth's own would have to be stored in the clear until their mail is sent.
import { createHmac, randomUUID } from 'node:crypto'
import { limits } from '../../limits'
import type { Prisma, Transaction } from '../db/types'
import { hashKey } from './key-hash'

export type LinkKind = keyof typeof limits.passwordLinkMs

export type PasswordLink = Prisma.PasswordLinkGetPayload<{ include: { user: true } }>

type Tables = Pick<Transaction, 'passwordLink' | 'account'>

/** A token is made from its link's id and the master key, so the database holds nothing that opens an account. */
export class PasswordLinks {
  readonly #secret: string

  constructor(
    readonly publicUrl: string,
    secret: string,
  ) {
    this.#secret = secret
  }

  async issue(db: Tables, userId: string, kind: LinkKind): Promise<{ id: string; expiresAt: Date }> {
    const id = randomUUID()
    const expiresAt = new Date(Date.now() + limits.passwordLinkMs[kind])
    const passwordMark = await passwordMarkOf(db, userId)
    await db.passwordLink.create({
      data: { id, userId, kind, expiresAt, passwordMark, tokenHash: hashKey(this.#tokenOf(id)) },
    })
    return { id, expiresAt }
  }

  urlOf(id: string): string {
    return `${this.publicUrl}/set-password?token=${this.#tokenOf(id)}`
  }

  #tokenOf(id: string): string {
    return createHmac('sha256', this.#secret).update(`password link ${id}`).digest('base64url')
  }
}

export async function findValidLink(
  db: Tables,
  where: { id: string } | { tokenHash: string },
): Promise<PasswordLink | null> {
  const link = await db.passwordLink.findUnique({ where, include: { user: true } })
  if (!link || link.user.banned || link.expiresAt <= new Date()) return null
  return link.passwordMark === (await passwordMarkOf(db, link.userId)) ? link : null
}

async function passwordMarkOf(db: Tables, userId: string): Promise<string> {
  const credential = await db.account.findFirst({ where: { userId, providerId: 'credential' } })
  return hashKey(credential?.password ?? '')
}
