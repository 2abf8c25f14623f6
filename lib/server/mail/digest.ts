// Gathers what has gone wrong into one mail for each admin, so that an outage is a few mails and not a thousand.
import { limits } from '../../limits'
import { lock } from '../db/lock'
import type { Db, Transaction } from '../db/types'
import { hasMailbox, type Message, toMailRow } from './rows'

interface Cause {
  workflow: string
  node: string
  /** Null for a stop by loop protection. */
  message: string | null
  count: number | bigint
}

/** Infinity while there is nothing to tell. */
export async function digestDueAt(db: Pick<Transaction, 'incident' | 'mail'>): Promise<number> {
  const oldest = await db.incident.findFirst({ orderBy: { number: 'asc' }, select: { at: true } })
  if (!oldest) return Infinity
  const last = await db.mail.findFirst({
    where: { kind: 'alert' },
    orderBy: { number: 'desc' },
    select: { createdAt: true },
  })
  const { gatherMs, pauseMs } = limits.mail.digest
  return Math.max(oldest.at.getTime() + gatherMs, last ? last.createdAt.getTime() + pauseMs : 0)
}

export function writeDigest(db: Db, hasSmtp: boolean): Promise<void> {
  return db.$transaction(async (transaction) => {
    await lock(transaction, 'digest')
    if ((await digestDueAt(transaction)) > Date.now()) return
    // Marked first, so that one that is committed meanwhile is left for the next mail.
    await transaction.incident.updateMany({ data: { isGathered: true } })
    const causes = await gatheredCauses(transaction)
    await transaction.incident.deleteMany({ where: { isGathered: true } })
    if (causes.length === 0) return

    const admins = await transaction.user.findMany({ where: { role: 'admin', banned: false } })
    const message = digestLetter(causes)
    await transaction.mail.createMany({
      data: admins
        .filter(hasMailbox)
        .map(({ email }) => toMailRow({ kind: 'alert', to: [email], ...message }, hasSmtp)),
    })
  })
}

/** Steps that have been repaired meanwhile are left out, and so is the demo company, whose troubles are meant. */
function gatheredCauses(transaction: Transaction): Promise<Cause[]> {
  return transaction.$queryRaw<Cause[]>`
    SELECT w."name" AS "workflow", COALESCE(s."name", i."nodeName") AS "node", MIN(s."errorMessage") AS "message",
      COUNT(DISTINCT i."requestId") AS "count"
    FROM "Incident" i JOIN "Request" r ON r."id" = i."requestId" JOIN "Workflow" w ON w."key" = r."workflowKey"
    LEFT JOIN "Step" s ON s."requestId" = i."requestId" AND s."number" = i."step"
    WHERE i."isGathered" AND (i."step" IS NULL OR s."status" = 'blocked')
      AND w."key" NOT IN (SELECT "id" FROM "DemoPart" WHERE "kind" = 'workflow')
    GROUP BY w."key", w."name", COALESCE(s."name", i."nodeName"), s."errorCode"
    ORDER BY 4 DESC, 1, 2`
}

function digestLetter(causes: Cause[]): Message {
  const { causes: listed, pauseMs } = limits.mail.digest
  const workflows = [...new Set(causes.map(({ workflow }) => workflow))]
  const where = workflows.length === 1 ? workflows[0] : `${workflows.length} workflows`
  const trouble = causes.some(({ message }) => message !== null) ? 'Blocked' : 'Stopped by loop protection'
  const facts = causes.slice(0, listed).map(({ workflow, node, message, count }): [string, string] => {
    const requests = Number(count) === 1 ? '1 request' : `${count} requests`
    return [
      `${workflow} › ${node}`,
      message === null ? `${requests} stopped by loop protection` : `${requests} blocked: ${message}`,
    ]
  })
  if (causes.length > listed) facts.push(['Other causes', String(causes.length - listed)])
  return {
    subject: `${trouble}: requests of ${where}`,
    letter: {
      heading: 'Requests need attention',
      paragraphs: [],
      facts,
      button: { label: 'Open the Blocked page', path: '/blocked' },
      footer: `You get this as an admin of Throughline, at most once in ${pauseMs / 60_000} minutes.`,
    },
  }
}
