import { route } from '@/lib/server/api/route'
import { listRequests } from '@/lib/server/services/requests/list'

export const GET = route(({ actor, query }) => listRequests(actor, query), 'requests:read')
