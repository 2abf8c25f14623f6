import { readBody } from '@/lib/server/api/body'
import { json } from '@/lib/server/api/reply'
import { routeBySecretUrl } from '@/lib/server/api/route'
import { receiveDelivery } from '@/lib/server/services/triggers/webhook'

export const POST = routeBySecretUrl<'token'>(async ({ params, request }) => {
  const { status, body, requestId } = await receiveDelivery(params.token, {
    headers: request.headers,
    signal: request.signal,
    readBody: (maxBytes) => readBody(request, maxBytes),
  })
  return json(body, status, requestId ? { 'throughline-request': requestId } : {})
})
