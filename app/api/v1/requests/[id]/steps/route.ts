import { route } from '@/lib/server/api/route'
import { listSteps } from '@/lib/server/services/requests/steps'

export const GET = route<'id'>(({ actor, params, query }) => listSteps(actor, params.id, query), 'requests:read')
