import { route } from '@/lib/server/api/route'
import { correctRequest } from '@/lib/server/services/requests/correct'

export const POST = route<'id'>(async ({ actor, params, body }) => correctRequest(actor, params.id, await body()))
