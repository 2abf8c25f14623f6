import type pg from 'pg'
import { fingerprintIn } from '../auth/master-key'
import type { Config, Installation } from '../config'
import { migrationsFolderOf } from '../db/migrate'
import { createPool, openPostgres } from '../db/postgres'
import { claimDatabase } from '../db/postgres-claim'
import { PostgresDriver } from '../db/postgres-driver'
import { TASKS } from '../db/postgres-jobs'
import { createPostgresReader } from '../db/postgres-reader'
import { storageOf } from '../db/request-store'
import type { Db } from '../db/types'
import { log } from '../log'
import type { Backend, BackendHooks } from './backend'
import { JobRunner } from './job-runner'
import { NewsChannel } from './news-channel'

const JOBS_AT_ONCE = 16
const MENDED_PER_SWEEP = 500

/** Any number of processes on PostgreSQL, with graphile-worker's jobs. */
export async function openPostgresBackend(
  url: string,
  { leaseMs, concurrency }: Config,
  { root }: Installation,
): Promise<Backend> {
  const claim = await claimDatabase(url, 'shared')
  const pool = createPool(url, leaseMs)
  const jobPool = createPool(url, leaseMs)
  const db = await openPostgres(pool, migrationsFolderOf(root, 'postgresql'))
  const driver = new PostgresDriver(url, leaseMs)
  const reader = createPostgresReader(url, leaseMs)
  const news = new NewsChannel(jobPool)
  let runners: JobRunner[] = []
  let hooks: BackendHooks | undefined

  return {
    ...storageOf(db, driver),
    reader,
    isShared: true,
    notice: (requestId, { wakeAt }) => {
      if (wakeAt !== null && wakeAt <= Date.now()) hooks?.wake(requestId).catch(() => undefined)
    },
    tell: (item) => news.tell(item),
    start: async (given) => {
      hooks = given
      const fingerprint = await fingerprintIn(db)
      claim.keep(() => stopUnlessKeyIs(db, fingerprint))
      news.listen(given.hear)
      runners = [new JobRunner(jobPool, TASKS.wakeAt, JOBS_AT_ONCE, given.wake)]
      // A process that stays full wakes the request all the same, which offers its job to the others again.
      const takeWork = (requestId: string): Promise<unknown> => given.room.whenFree(() => given.wake(requestId))
      // A runner holds twice this many, and what it holds beyond its room is kept from the other processes.
      const workAtOnce = Math.min(Math.ceil(concurrency / 2), JOBS_AT_ONCE)
      if (workAtOnce > 0) runners.push(new JobRunner(jobPool, TASKS.workAt, workAtOnce, takeWork))
    },
    mendJobs: () => mendJobs(db, leaseMs, hooks),
    wipe: async () => {},
    stopJobs: async () => {
      hooks = undefined
      await Promise.allSettled(runners.map((runner) => runner.stop()))
    },
    close: async () => {
      await news.close()
      await db.$disconnect()
      await Promise.all([pool.end(), jobPool.end(), driver.close(), reader.close(), claim.release()])
    },
  }
}

/** A process that was cut off held no claim, so the key may have been rotated. It must not seal under the old one. */
async function stopUnlessKeyIs(db: Db, fingerprint: string | undefined): Promise<void> {
  if ((await fingerprintIn(db)) === fingerprint) return
  log.error('The master key was changed while this process was cut off from the database. Start it with the new one')
  process.kill(process.pid, 'SIGTERM')
}

/** For requests that were written from outside, while no process runs. */
export async function reissueJobs(client: pg.PoolClient): Promise<void> {
  for (const [column, task] of Object.entries(TASKS)) {
    await client.query('SELECT graphile_worker.remove_job(key) FROM graphile_worker.jobs WHERE task_identifier = $1', [
      task,
    ])
    await client.query(
      `SELECT count(graphile_worker.add_job(
         $1::text, json_build_object('request', "id"),
         run_at => "${column}" AT TIME ZONE 'UTC', job_key => $1::text || ' ' || "id"))
       FROM "Request" WHERE "${column}" IS NOT NULL`,
      [task],
    )
  }
}

async function mendJobs(db: Db, leaseMs: number, hooks: BackendHooks | undefined): Promise<void> {
  // graphile-worker itself would leave the jobs of a killed process locked for four hours.
  await db.$executeRaw`
    SELECT graphile_worker.force_unlock_workers(array_agg(DISTINCT locked_by)) FROM graphile_worker.jobs
    WHERE locked_at < now() - ${leaseMs}::integer * interval '1 millisecond' HAVING count(*) > 0`
  await db.$executeRaw`
    SELECT graphile_worker.complete_jobs(array_agg(id)) FROM graphile_worker.jobs
    WHERE locked_at IS NULL AND attempts >= max_attempts HAVING count(*) > 0`

  const overdue = new Date(Date.now() - leaseMs)
  const forgotten = await db.$queryRaw<{ id: string }[]>`
    SELECT "id" FROM "Request" r
    WHERE ("wakeAt" < ${overdue} AND NOT EXISTS (SELECT FROM graphile_worker.jobs WHERE key = 'wake ' || r."id"))
       OR ("workAt" < ${overdue} AND NOT EXISTS (SELECT FROM graphile_worker.jobs WHERE key = 'work ' || r."id"))
    LIMIT ${MENDED_PER_SWEEP}`
  for (const { id } of forgotten) await hooks?.wake(id, { type: 'wake', isRecovery: true })
}
