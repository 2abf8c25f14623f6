import { route } from '@/lib/server/api/route'
import { getProgress } from '@/lib/server/services/requests/progress'

export const GET = route<'id'>(({ actor, params, query }) => getProgress(actor, params.id, query), 'requests:read')
