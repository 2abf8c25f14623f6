import { route } from '@/lib/server/api/route'
import { listConnections } from '@/lib/server/services/connections/read'

export const GET = route(({ actor, query }) => listConnections(actor, query), 'workflows:read')
