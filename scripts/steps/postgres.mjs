// A throwaway PostgreSQL cluster, for tests and for comparing migrations with the schema.
import { execFile, execFileSync } from 'node:child_process'
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { promisify } from 'node:util'
import { unusedPort } from './ports.mjs'
import { findProgram } from './programs.mjs'

/** As a real database has, so that it knows the letter cases beyond ASCII. */
const LOCALE = process.platform === 'linux' ? 'C.UTF-8' : 'en_US.UTF-8'

const DEBIAN = '/usr/lib/postgresql'

/** The folder of PostgreSQL's programs: POSTGRES_BIN, or one on PATH, or Debian's newest. Undefined if there is none. */
export function findPostgres() {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((left, right) => right - left) : []
  const onPath = findProgram('initdb')
  const usual = onPath ? [dirname(onPath)] : versions.map((version) => join(DEBIAN, version, 'bin'))
  return (process.env.POSTGRES_BIN ? [process.env.POSTGRES_BIN] : usual).find((folder) =>
    existsSync(join(folder, 'initdb')),
  )
}

/** PostgreSQL refuses to run as root. */
function unprivilegedUser() {
  if (process.getuid?.() !== 0) return {}
  const idOf = (flag) => Number(execFileSync('id', [flag, 'nobody']))
  return { uid: idOf('-u'), gid: idOf('-g') }
}

export async function startCluster() {
  const programs = findPostgres()
  const folder = mkdtempSync(join(tmpdir(), 'throughline-postgres-'))
  const user = unprivilegedUser()
  if (user.uid) chownSync(folder, user.uid, user.gid)
  const call = (program, ...args) =>
    promisify(execFile)(join(programs, program), ['-D', folder, ...args], { ...user, cwd: folder })

  const port = await unusedPort()
  const settings = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c max_connections=300`
  const cluster = {
    url: `postgres://throughline@127.0.0.1:${port}/postgres`,
    start: () => call('pg_ctl', 'start', '--wait', '-l', join(folder, 'log'), '-o', settings),
    /** `immediate` is a crash, from which the next start recovers. */
    stop: (mode = 'immediate') => call('pg_ctl', 'stop', '--wait', '-m', mode),
    remove: async () => {
      await cluster.stop().catch(() => undefined)
      rmSync(folder, { recursive: true, force: true })
    },
  }
  await call('initdb', '--username=throughline', '--auth=trust', '--encoding=UTF8', `--locale=${LOCALE}`, '--no-sync')
  await cluster.start()
  return cluster
}
