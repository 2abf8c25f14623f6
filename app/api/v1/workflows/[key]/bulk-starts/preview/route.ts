import { readSheetFile } from '@/lib/server/api/body'
import { routeAlsoForPages } from '@/lib/server/api/route'
import { previewBulkStart } from '@/lib/server/services/bulk-starts/preview'

export const POST = routeAlsoForPages<'key'>(
  ({ actor, params, query, request }) => previewBulkStart(actor, params.key, () => readSheetFile(request), query),
  'requests:start',
)
