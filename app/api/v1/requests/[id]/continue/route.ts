import { route } from '@/lib/server/api/route'
import { continueRequest, previewContinuation } from '@/lib/server/services/requests/fork'

export const GET = route<'id'>(({ actor, params }) => previewContinuation(actor, params.id), 'admin:read')

export const POST = route<'id'>(async ({ actor, params, body }) => continueRequest(actor, params.id, await body()))
