import { routeToStart } from '@/lib/server/api/route'
import { parseInput } from '@/lib/server/services/input'
import { awaitRequest, waiting } from '@/lib/server/services/requests/await'
import { startRequest } from '@/lib/server/services/requests/start'

export const POST = routeToStart(async ({ actor, params, query, body, idempotencyKey, request }) => {
  const { wait } = parseInput(waiting, query)
  const id = await startRequest(actor, params.key, await body(), idempotencyKey)
  return awaitRequest(actor, id, wait, request.signal, { isJustStarted: true })
})
