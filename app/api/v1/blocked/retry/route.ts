import { route } from '@/lib/server/api/route'
import { retryGroup } from '@/lib/server/services/requests/blocked'

export const POST = route(async ({ actor, body }) => retryGroup(actor, await body()))
