import { route } from '@/lib/server/api/route'
import { cancelRequest } from '@/lib/server/services/requests/close'

export const POST = route<'id'>(async ({ actor, params, body }) => cancelRequest(actor, params.id, await body()))
