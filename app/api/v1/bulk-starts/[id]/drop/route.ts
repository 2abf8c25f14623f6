import { routeAlsoForPages } from '@/lib/server/api/route'
import { dropBulkRows } from '@/lib/server/services/bulk-starts/continue'

export const POST = routeAlsoForPages<'id'>(({ actor, params }) => dropBulkRows(actor, params.id), 'requests:start')
