import { createServer, type RequestListener, type Server } from 'node:http'
import { formatBytes } from '../value'
import { type DirectRoutes, servingDirectly } from './api/direct'
import { declaresTooMuchForPage, PAGE_BODY_BYTES } from './api/page-body'
import { CLIENT_ADDRESS_HEADER } from './auth/client-header'
import { hasUsers } from './auth/first-admin'
import { startBackgroundWork } from './background'
import { clientAddressOf } from './client-address'
import type { Config, Installation } from './config'
import { listen } from './listen'
import { setRuntime } from './runtime/current'
import { stopOnSignal } from './runtime/signals'
import { startRuntime } from './runtime/start'
import { securityHeadersFor } from './security-headers'
import { withOutputCaptured } from './telemetry/stray-output'

/** Longer than clients and proxies keep an idle connection, so that they close it and never find it gone. */
const KEEP_ALIVE_MS = 75_000

function refusing(status: number, code: string, message: string): RequestListener {
  return (_, response) => {
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify({ error: { code, message } }))
  }
}

const stillStarting = refusing(503, 'starting', 'Throughline is starting. Try again shortly.')
const badAddress = refusing(400, 'invalid_url', 'The address holds a % that is no valid escape.')
const tooLarge = refusing(413, 'too_large', `The body is larger than ${formatBytes(PAGE_BODY_BYTES)}.`)

/** Next answers a path that it cannot decode with a bare 500. */
function hasDecodablePath(url = ''): boolean {
  try {
    decodeURIComponent(url.split('?', 1)[0] ?? '')
    return true
  } catch {
    return false
  }
}

export function serve(config: Config, installation: Installation, routes: DirectRoutes, dev: boolean): Promise<void> {
  const start = (): Promise<void> => startServer(config, installation, routes, dev)
  // Whoever edits the pages needs to read what Next says of them.
  return dev ? start() : withOutputCaptured(start)
}

async function startServer(
  config: Config,
  installation: Installation,
  routes: DirectRoutes,
  dev: boolean,
): Promise<void> {
  // The port comes first: if it is taken, no request has been touched yet.
  let handle = stillStarting
  const secure = securityHeadersFor(config.publicUrl, dev)
  const publicHost = new URL(config.publicUrl).host
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    request.headers[CLIENT_ADDRESS_HEADER] = clientAddressOf(request, config.trustedProxies)
    // Next refuses an action from a page of another host, and not every proxy passes on the host that was asked for.
    if (request.headers.origin === config.publicUrl) request.headers['x-forwarded-host'] = publicHost
    secure(request, response)
    if (declaresTooMuchForPage(request)) return tooLarge(request, response)
    const listener = hasDecodablePath(request.url) ? handle : badAddress
    listener(request, response)
  })
  await listen(server, config)

  const runtime = await startRuntime(config, installation)
  setRuntime(runtime)
  startBackgroundWork(runtime)
  server.on('connection', () => runtime.backend.doorway.noteConnection())
  handle = servingDirectly(routes, await startNext(server, config, installation, dev))
  stopOnSignal(runtime, () => server.close())

  const needsAdmin = !(await hasUsers(runtime.db))
  process.stdout.write(`\nThroughline is running at ${config.publicUrl}\n`)
  if (needsAdmin)
    process.stdout.write(`Create the admin account: ${config.publicUrl}/setup?token=${runtime.setupToken}\n`)
}

async function startNext(
  server: Server,
  config: Config,
  { root }: Installation,
  dev: boolean,
): Promise<RequestListener> {
  // Next and React read these as they load.
  Object.assign(process.env, { NODE_ENV: dev ? 'development' : 'production', NEXT_TELEMETRY_DISABLED: '1' })
  const { default: next } = await import('next')
  const app = next({ dev, dir: root, hostname: config.host, port: config.port, httpServer: server })
  await app.prepare()
  return app.getRequestHandler()
}
