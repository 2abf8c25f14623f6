import { route } from '@/lib/server/api/route'
import { forkRequest, previewFork } from '@/lib/server/services/requests/fork'

export const GET = route<'id'>(({ actor, params, query }) => previewFork(actor, params.id, query), 'admin:read')

export const POST = route<'id'>(async ({ actor, params, body }) => forkRequest(actor, params.id, await body()))
