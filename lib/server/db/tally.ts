import type { Db, Transaction } from './types'

export interface Tally {
  count: number
  endsAt: number
}

/** Counts one more, in a window that opens with the first. One statement, so processes cannot miss each other. */
export async function addToTally(db: Pick<Transaction, '$queryRaw'>, name: string, windowMs: number): Promise<Tally> {
  const [now, endsAt] = [BigInt(Date.now()), BigInt(Date.now() + windowMs)]
  const [row] = await db.$queryRaw<Record<keyof Tally, number | bigint>[]>`
    INSERT INTO "Tally" ("name", "count", "endsAt") VALUES (${name}, 1, ${endsAt})
    ON CONFLICT ("name") DO UPDATE SET
      "count" = CASE WHEN "Tally"."endsAt" > ${now} THEN "Tally"."count" + 1 ELSE 1 END,
      "endsAt" = CASE WHEN "Tally"."endsAt" > ${now} THEN "Tally"."endsAt" ELSE excluded."endsAt" END
    RETURNING "count", "endsAt"`
  return { count: Number(row?.count), endsAt: Number(row?.endsAt) }
}

/** For what strangers can try. Their names have no end, so whoever opens a window clears away those that have ended. */
export async function tallyTry(db: Db, name: string, windowMs: number): Promise<Tally> {
  const tally = await addToTally(db, name, windowMs)
  if (tally.count === 1) await db.tally.deleteMany({ where: { endsAt: { lt: Date.now() } } })
  return tally
}

export function secondsLeft({ endsAt }: Tally): number {
  return Math.max(1, Math.ceil((endsAt - Date.now()) / 1000))
}
