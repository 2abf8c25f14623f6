// Loading and removing take turns, across processes. A turn is a lease, so that of a crashed process runs out.
import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { limits } from '../../../limits'
import type { Actor } from '../../auth/actor'
import { lock } from '../../db/lock'
import { runtime } from '../../runtime/current'
import { conflict } from '../errors'
import { requireAdmin } from '../rights'
import type { DemoStatus } from './views'

const ONLY_ROW = 'demo'
const LOOK_AGAIN_MS = 100

type Work = 'loading' | 'removing'

export interface Turn {
  /** Throws if the turn has been lost, so that the work stops. */
  report(message: string, percent: number): Promise<void>
}

export async function getDemo(actor: Actor): Promise<DemoStatus> {
  requireAdmin(actor, 'manage the demo company')
  const row = await runtime().db.demo.findUnique({ where: { id: ONLY_ROW } })
  if (!row) return { state: 'absent', progress: null }
  if (row.state === 'loaded') return { state: 'loaded', progress: null }
  if (row.leaseUntil <= new Date()) return { state: 'interrupted', progress: null }
  return { state: row.state as Work, progress: { message: row.message, percent: row.percent } }
}

/** Waits for whoever is at work. Gives undefined, without doing the work, if there is then nothing to do. */
export async function inTurn<Result>(work: Work, run: (turn: Turn) => Promise<Result>): Promise<Result | undefined> {
  const { db, config } = runtime()
  const held = { id: ONLY_ROW, lease: randomUUID() }
  const leaseEnd = (): Date => new Date(Date.now() + config.leaseMs)
  if (!(await takeTurn(work, held, leaseEnd))) return undefined

  let renewed: Promise<unknown> | undefined
  const renewal = setInterval(() => {
    renewed = db.demo.updateMany({ where: held, data: { leaseUntil: leaseEnd() } }).catch(() => undefined)
  }, config.leaseMs / 3)
  try {
    const result = await run({
      async report(message, percent) {
        const { count } = await db.demo.updateMany({ where: held, data: { message, percent, leaseUntil: leaseEnd() } })
        if (count === 0) throw takenOver()
      },
    })
    if (work === 'loading') await db.demo.updateMany({ where: held, data: { state: 'loaded' } })
    else await db.demo.deleteMany({ where: held })
    return result
  } catch (error) {
    // Whatever went wrong then, the other's clearing away is its cause.
    throw (await db.demo.count({ where: held })) === 0 ? takenOver() : error
  } finally {
    clearInterval(renewal)
    await renewed
    await db.demo.updateMany({ where: held, data: { leaseUntil: new Date(0) } })
  }
}

function takenOver(): Error {
  return conflict('demo_busy', 'Somebody else has taken over the demo company.')
}

async function takeTurn(work: Work, held: { id: string; lease: string }, leaseEnd: () => Date): Promise<boolean> {
  const giveUpAt = Date.now() + limits.demoWaitMs
  while (Date.now() < giveUpAt) {
    const outcome = await runtime().db.$transaction(async (transaction) => {
      await lock(transaction, 'demo')
      const row = await transaction.demo.findUnique({ where: { id: ONLY_ROW } })
      if (row && row.state !== 'loaded' && row.leaseUntil > new Date()) return 'busy'
      if (work === 'loading' ? row?.state === 'loaded' : !row) return 'done'
      const turn = { ...held, state: work, leaseUntil: leaseEnd(), message: 'Starting', percent: 0 }
      await transaction.demo.upsert({ where: { id: ONLY_ROW }, create: turn, update: turn })
      return 'taken'
    })
    if (outcome !== 'busy') return outcome === 'taken'
    await sleep(LOOK_AGAIN_MS)
  }
  throw conflict('demo_busy', 'The demo company is being loaded or removed. Try again in a moment.')
}
