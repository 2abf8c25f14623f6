import { route } from '@/lib/server/api/route'
import { getBulkStart } from '@/lib/server/services/bulk-starts/read'

export const GET = route<'id'>(({ actor, params }) => getBulkStart(actor, params.id), 'forms:read')
