import { routeAlsoForPages } from '@/lib/server/api/route'
import { continueBulkStart } from '@/lib/server/services/bulk-starts/continue'

export const POST = routeAlsoForPages<'id'>(
  async ({ actor, params, body }) => continueBulkStart(actor, params.id, await body()),
  'requests:start',
)
