import { join } from 'node:path'
import { Logger, type Runner, run, type Task } from 'graphile-worker'
import type { Config, Installation } from '../config'
import { createPool, openPostgres } from '../db/postgres'
import type { Scheduler } from '../db/request-store'
import type { Db } from '../db/types'
import { log } from '../log'
import type { Backend, BackendHooks } from './backend'
import { NewsChannel } from './news-channel'

const JOBS_AT_ONCE = 4
/** A job that is due at once comes with a notification. This is how late a timer can be. */
const POLL_MS = 250
/** The process that commits a backlog goes on with it itself. Its job is only for if that process is gone. */
const HEAD_START_MS = 1000
const MENDED_PER_SWEEP = 500
const TASKS = { wakeAt: 'wake', workAt: 'work' } as const

/** Its messages may quote an error, and ours are logged where they arise. */
const silent = new Logger(() => () => {})

/** Any number of processes on PostgreSQL, with graphile-worker's jobs. A request has at most one of each kind. */
export async function openPostgresBackend(
  url: string,
  { leaseMs, concurrency }: Config,
  { root }: Installation,
): Promise<Backend> {
  const pool = createPool(url, leaseMs)
  const jobPool = createPool(url, leaseMs)
  const db = await openPostgres(pool, join(root, 'prisma/migrations/postgresql'))
  const news = new NewsChannel(jobPool)
  let runners: Runner[] = []
  let hooks: BackendHooks | undefined

  const runnerFor = (name: string, handle: (requestId: string) => Promise<unknown>): Promise<Runner> => {
    const task: Task = async (payload) => {
      const request = (payload as { request: string }).request
      // The job is not retried. The request is still due, so `mendJobs` takes it up.
      await handle(request).catch((error) => log.error({ error, request }, 'A request could not be woken'))
    }
    const options = { pgPool: jobPool, concurrency: JOBS_AT_ONCE, pollInterval: POLL_MS, noHandleSignals: true }
    return run({ ...options, logger: silent, parsedCronItems: [], taskList: { [name]: task } })
  }

  return {
    db,
    isShared: true,
    schedule,
    notice: (requestId, { wakeAt }) => {
      if (wakeAt !== null && wakeAt <= Date.now()) hooks?.wake(requestId).catch(() => undefined)
    },
    tell: (item) => news.tell(item),
    start: async (given) => {
      hooks = given
      news.listen(given.hear)
      runners = [await runnerFor(TASKS.wakeAt, given.wake)]
      // A process that stays full wakes the request all the same, which offers its job to the others again.
      const takeWork = (requestId: string): Promise<unknown> => given.waitForRoom().then(() => given.wake(requestId))
      if (concurrency > 0) runners.push(await runnerFor(TASKS.workAt, takeWork))
      for (const runner of runners) runner.promise.catch((error) => log.error({ error }, 'The job runner has stopped'))
    },
    mendJobs: () => mendJobs(db, leaseMs, hooks),
    stopJobs: async () => {
      hooks = undefined
      await Promise.allSettled(runners.map((runner) => runner.stop()))
    },
    close: async () => {
      news.close()
      await db.$disconnect()
      await Promise.all([pool.end(), jobPool.end()])
    },
  }
}

const schedule: Scheduler = async (transaction, requestId, due, before) => {
  for (const column of ['wakeAt', 'workAt'] as const) {
    const key = `${TASKS[column]} ${requestId}`
    const time = due[column]
    if (time !== null) {
      const runAt = column === 'wakeAt' && time <= Date.now() ? Date.now() + HEAD_START_MS : time
      await transaction.$executeRaw`
        SELECT graphile_worker.add_job(
          ${TASKS[column]}, json_build_object('request', ${requestId}::text),
          run_at => ${new Date(runAt).toISOString()}::timestamptz, job_key => ${key})`
    } else if (before[column] !== null) {
      await transaction.$executeRaw`SELECT graphile_worker.remove_job(${key})`
    }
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
