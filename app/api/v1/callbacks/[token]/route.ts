import { routeBySecretUrl } from '@/lib/server/api/route'
import { answerCallback } from '@/lib/server/services/requests/callbacks'

export const POST = routeBySecretUrl<'token'>(({ params, body }) => answerCallback(params.token, body))
