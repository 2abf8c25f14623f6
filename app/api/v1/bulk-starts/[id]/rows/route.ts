import { route } from '@/lib/server/api/route'
import { listBulkRows } from '@/lib/server/services/bulk-starts/read'

export const GET = route<'id'>(({ actor, params, query }) => listBulkRows(actor, params.id, query), 'forms:read')
