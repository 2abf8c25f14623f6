import { readBody } from '@/lib/server/api/body'
import { route, routeAlsoForPages } from '@/lib/server/api/route'
import { importDescription } from '@/lib/server/services/connections/descriptions'
import { listOperations } from '@/lib/server/services/connections/read-operations'

export const GET = route<'name'>(
  ({ actor, params, query }) => listOperations(actor, params.name, query),
  'workflows:read',
)

export const POST = routeAlsoForPages<'name'>(
  ({ actor, params, query, request }) =>
    importDescription(actor, params.name, query, (maxBytes) => readBody(request, maxBytes)),
  'workflows:write',
)
