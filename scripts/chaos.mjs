// The long form of the chaos test, on each database in turn.
import './build.mjs'
import { findPostgres, startCluster } from './steps/postgres.mjs'
import { fail, runNode } from './steps/shell.mjs'

if (!findPostgres()) fail("This needs PostgreSQL's programs. Install them, or set POSTGRES_BIN to their folder.")

function runChaos(env) {
  const faults = { CHAOS_FAULTS: process.env.CHAOS_FAULTS ?? '200' }
  return runNode('node_modules/vitest/vitest.mjs', ['run', 'e2e/api/chaos'], { env: { ...faults, ...env } })
}

const onSqlite = await runChaos({})
const cluster = await startCluster()
const onPostgres = await runChaos({ TEST_POSTGRES_URL: cluster.url }).finally(cluster.remove)
process.exitCode = onSqlite && onPostgres ? 0 : 1
