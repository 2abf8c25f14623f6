import { route } from '@/lib/server/api/route'
import { getMovePreview, moveRequest } from '@/lib/server/services/requests/move'

export const GET = route<'id'>(({ actor, params, query }) => getMovePreview(actor, params.id, query), 'admin:read')

export const POST = route<'id'>(async ({ actor, params, body }) => moveRequest(actor, params.id, await body()))
