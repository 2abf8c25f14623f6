import { route } from '@/lib/server/api/route'
import { listMovePreviews, moveRequests } from '@/lib/server/services/requests/move'

export const GET = route<'key'>(({ actor, params, query }) => listMovePreviews(actor, params.key, query), 'admin:read')

export const POST = route<'key'>(async ({ actor, params, body }) => moveRequests(actor, params.key, await body()))
