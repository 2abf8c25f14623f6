import { route } from '@/lib/server/api/route'
import { listModules } from '@/lib/server/services/modules'

export const GET = route(({ actor, query }) => listModules(actor, query), 'workflows:read')
