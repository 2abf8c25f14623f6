// The headers of every reply.
import { randomBytes } from 'node:crypto'
import type { IncomingMessage, ServerResponse } from 'node:http'

const POLICY = 'content-security-policy'
const YEAR_SECONDS = 365 * 86_400

/** Nothing that the API answers is meant to be shown or run by a browser. */
const API_POLICY = "default-src 'none'; frame-ancestors 'none'; sandbox"

const always = {
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
  'referrer-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'permissions-policy': 'camera=(), microphone=(), geolocation=()',
}

/** Browsers ignore these over http. */
const overHttps = {
  'strict-transport-security': `max-age=${YEAR_SECONDS}`,
  'cross-origin-opener-policy': 'same-origin',
}

/** A route cannot replace what is set here. */
export function securityHeadersFor(
  publicUrl: string,
  dev: boolean,
): (request: IncomingMessage, response: ServerResponse) => void {
  const fixed = new Map(Object.entries({ ...always, ...(publicUrl.startsWith('https:') && overHttps) }))
  return (request, response) => {
    const policy = request.url?.startsWith('/api/') ? API_POLICY : pagePolicy(dev)
    // Next takes the nonce for its scripts from the request, so the client's own header must not get there.
    request.headers[POLICY] = policy
    response.setHeaders(fixed).setHeader(POLICY, policy)
  }
}

function pagePolicy(dev: boolean): string {
  return [
    "default-src 'none'",
    // In development, React evaluates code to show the server's stacks, and pages reload through a socket.
    `script-src 'self' 'nonce-${randomBytes(16).toString('base64')}'${dev ? " 'unsafe-eval'" : ''}`,
    `connect-src 'self'${dev ? ' ws:' : ''}`,
    "worker-src 'self'",
    // Monaco, the canvas and the toasts write styles as they run.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "font-src 'self' data:",
    "form-action 'self'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ].join('; ')
}

/** For a script that Next does not write itself. */
export function nonceOf(headers: Headers): string | undefined {
  return /'nonce-([^']+)'/.exec(headers.get(POLICY) ?? '')?.[1]
}
