import { route } from '@/lib/server/api/route'
import { listBulkStarts } from '@/lib/server/services/bulk-starts/read'

export const GET = route(({ actor, query }) => listBulkStarts(actor, query), 'forms:read')
