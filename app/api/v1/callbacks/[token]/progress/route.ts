import { routeBySecretUrl } from '@/lib/server/api/route'
import { reportProgress } from '@/lib/server/services/requests/callbacks'

export const POST = routeBySecretUrl<'token'>(({ params, body }) => reportProgress(params.token, body))
