import { routeAlsoForPages } from '@/lib/server/api/route'
import { testConnection } from '@/lib/server/services/connections/test'

export const POST = routeAlsoForPages<'name'>(
  ({ actor, params, request }) => testConnection(actor, params.name, request.signal),
  'workflows:write',
)
