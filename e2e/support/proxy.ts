// A real nginx on loopback, with the settings that the manual gives.
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { unusedPort } from '../../scripts/steps/ports.mjs'
import { findProgram } from '../../scripts/steps/programs.mjs'

export const nginx = findProgram('nginx')

const MANUAL = join(import.meta.dirname, '../../docs/install.md')
const BUFFERS = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']

/** Its certificate is self-signed. */
export async function startProxy(upstreamPort) {
  const folder = mkdtempSync(join(tmpdir(), 'throughline-proxy-'))
  // Under root, its workers run as another user.
  chmodSync(folder, 0o755)
  const certificate = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout flows.key -out flows.crt'
  execFileSync('openssl', certificate.split(' '), { cwd: folder, stdio: 'ignore' })

  const port = await unusedPort()
  const server = /```nginx\n(.+?)```/s
    .exec(readFileSync(MANUAL, 'utf8'))[1]
    .replace('listen 443', `listen 127.0.0.1:${port}`)
    .replace('127.0.0.1:3000', `127.0.0.1:${upstreamPort}`)
    .replaceAll('/etc/ssl/throughline', folder)
  const buffers = BUFFERS.map((name) => `${name}_temp_path ${name};`).join('\n')
  const settings = `daemon off; pid nginx.pid; events {} http { access_log off; ${buffers} ${server} }`
  writeFileSync(join(folder, 'nginx.conf'), settings)

  const child = spawn(nginx, ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], { stdio: 'inherit' })
  const ended = once(child, 'close')
  return {
    url: `https://localhost:${port}`,
    remove: async () => {
      child.kill()
      await ended
      rmSync(folder, { recursive: true, force: true })
    },
  }
}
