import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { root, run, runNpm, step } from './shell.mjs'
import { fingerprint, unlessStamped } from './stamp.mjs'

/** This also runs within `npm pack` and an install from git, whose own options are not meant for it. */
const OPTIONS = ['--no-audit', '--no-fund', '--loglevel=error', '--global=false', '--dry-run=false']

/** `meanwhile` runs once the packages are there, and so makes use of the minutes in which SQLite may be compiled. */
export async function ensureInstalled(meanwhile = async () => {}) {
  // The SQLite driver is native code, made for one version of Node's interface.
  const wanted = fingerprint(['package-lock.json'], `${process.platform} ${process.arch} ${process.versions.modules}`)
  await unlessStamped('node_modules/.throughline-installed', wanted, async () => {
    // `npm ci` starts from nothing, which would throw away a driver that took minutes to compile.
    const install = existsSync(join(root, 'node_modules')) ? ['install', '--no-save'] : ['ci']
    await step('Installing packages', () => runNpm([...install, '--include=dev', '--ignore-scripts', ...OPTIONS]))
  })
  await Promise.all([unlessStamped('node_modules/.throughline-sqlite', wanted, setUpSqlite), meanwhile()])
}

async function setUpSqlite() {
  if (await sqliteWorks()) return
  await step('Setting up SQLite', async () => {
    console.log('  This takes a few minutes, if it has to be compiled.')
    await runNpm(['rebuild', 'better-sqlite3', ...OPTIONS], { env: { JOBS: 'max' } })
    return sqliteWorks('inherit')
  })
}

function sqliteWorks(stdio = 'ignore') {
  return run(process.execPath, ['--input-type=commonjs', '--eval', 'require("better-sqlite3")(":memory:")'], { stdio })
}
