import { limits } from '../../limits'
import type { Db } from '../db/types'

/** Removes old mails that no longer wait, and links that have expired. */
export async function prune(db: Db, kept: { count: number; ms: number } = limits.mail.kept): Promise<void> {
  const newest = await db.mail.findFirst({ orderBy: { number: 'desc' }, select: { number: true } })
  await db.mail.deleteMany({
    where: {
      status: { not: 'waiting' },
      OR: [
        { number: { lte: (newest?.number ?? 0) - kept.count } },
        { createdAt: { lt: new Date(Date.now() - kept.ms) } },
      ],
      // The row of an Email step is what keeps a recovery of that step from sending it again.
      NOT: { kind: 'email', request: { is: { closedAt: null } } },
    },
  })
  await db.passwordLink.deleteMany({ where: { expiresAt: { lt: new Date() } } })
}
