import { route } from '@/lib/server/api/route'
import { listArrivals } from '@/lib/server/services/triggers/arrivals'

export const GET = route<'key'>(({ actor, params, query }) => listArrivals(actor, params.key, query), 'workflows:read')
