import { readSheetFile } from '@/lib/server/api/body'
import { routeAlsoForPages } from '@/lib/server/api/route'
import { createBulkStart } from '@/lib/server/services/bulk-starts/create'

export const POST = routeAlsoForPages<'key'>(
  ({ actor, params, query, request }) => createBulkStart(actor, params.key, () => readSheetFile(request), query),
  'requests:start',
)
