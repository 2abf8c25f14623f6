import { runtime } from '../runtime/current'

/** better-auth has many more, such as impersonation. Those would bypass the services' checks, so they stay shut. */
const OPEN_PATHS = ['sign-in/email', 'sign-out', 'get-session', 'change-password'].map((path) => `/api/auth/${path}`)

/** These calls come from strangers, and carry no more than an email and two passwords. */
const MAX_BODY_BYTES = 16 * 1024

export async function handleAuthCall(request: Request): Promise<Response> {
  if (!OPEN_PATHS.includes(new URL(request.url).pathname)) return new Response(null, { status: 404 })
  if (request.headers.has('transfer-encoding')) return new Response(null, { status: 411 })
  if (Number(request.headers.get('content-length')) > MAX_BODY_BYTES) return new Response(null, { status: 413 })
  return runtime().auth.handler(request)
}
