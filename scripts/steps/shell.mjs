// These scripts run before anything is installed, so they use only what comes with Node.
import '../../bin/require-node.cjs'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join, resolve } from 'node:path'

export const root = resolve(import.meta.dirname, '../..')

const HEARTBEAT_MS = 20_000

/** No tool that we start reports on its use. */
const quietEnv = { NEXT_TELEMETRY_DISABLED: '1', CHECKPOINT_DISABLE: '1', PRISMA_HIDE_UPDATE_MESSAGE: '1' }

export function fail(message) {
  console.error(message)
  process.exit(1)
}

/** Runs a program in the project's folder and says whether it succeeded. */
export async function run(program, args, { env, stdio = 'inherit' } = {}) {
  const child = spawn(program, args, { cwd: root, stdio, env: { ...process.env, ...quietEnv, ...env } })
  const [code] = await once(child, 'close')
  return code === 0
}

export function runNode(script, args, options) {
  return run(process.execPath, [join(root, script), ...args], options)
}

export function runNpm(args, options) {
  const npm = process.env.npm_execpath
  return npm ? run(process.execPath, [npm, ...args], options) : run('npm', args, options)
}

/** Announces a slow step, shows that it is alive, and ends the script if it fails. */
export async function step(title, work) {
  const startedAt = Date.now()
  const seconds = () => Math.round((Date.now() - startedAt) / 1000)
  console.log(`▸ ${title}`)
  const heartbeat = setInterval(() => console.log(`  ${title}: still working (${seconds()} s)`), HEARTBEAT_MS)
  const succeeded = await work().finally(() => clearInterval(heartbeat))
  if (succeeded === false) fail(`✗ ${title} failed. The cause is above.`)
  console.log(`  ${title}: done in ${seconds()} s`)
}
