import { route } from '@/lib/server/api/route'
import { correctRequest } from '@/lib/server/services/requests/correct'
import { listSubmittedForms } from '@/lib/server/services/requests/submitted-forms'

export const GET = route<'id'>(({ actor, params }) => listSubmittedForms(actor, params.id), 'admin:read')
export const POST = route<'id'>(async ({ actor, params, body }) => correctRequest(actor, params.id, await body()))
