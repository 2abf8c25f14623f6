import './build.mjs'
import { findChromium } from './steps/chromium.mjs'
import { findPostgres, startCluster } from './steps/postgres.mjs'
import { runNode } from './steps/shell.mjs'

const VITEST = 'node_modules/vitest/vitest.mjs'
const PLAYWRIGHT = 'node_modules/@playwright/test/cli.js'

async function getChromium() {
  const found = await findChromium()
  if (found || process.env.CHROMIUM_PATH) return found
  console.log('▸ Looking for a Chromium to download')
  await runNode(PLAYWRIGHT, ['install', '--no-shell', 'chromium'], { stdio: 'ignore' })
  return findChromium()
}

async function runBrowserTests() {
  if (await getChromium()) return runNode(PLAYWRIGHT, ['test'])
  console.log('The browser tests were left out. To get them, install Chromium or Chrome, or set CHROMIUM_PATH to one.')
  return process.env.CI !== 'true'
}

async function runOnPostgres() {
  if (!findPostgres()) {
    console.log(
      'The tests on PostgreSQL were left out. To get them, install its programs, or set POSTGRES_BIN to their folder.',
    )
    return process.env.CI !== 'true'
  }
  console.log('▸ The integration tests again, on PostgreSQL')
  const cluster = await startCluster()
  const env = { TEST_POSTGRES_URL: cluster.url }
  return runNode(VITEST, ['run', '--project', 'integration'], { env }).finally(cluster.remove)
}

// The first part that fails ends the run, so that its report is the last thing printed.
const passed = (await runNode(VITEST, ['run'])) && (await runOnPostgres()) && (await runBrowserTests())
process.exitCode = passed ? 0 : 1
