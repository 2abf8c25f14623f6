import { route } from '@/lib/server/api/route'
import { listHistory } from '@/lib/server/services/workflows/history'

export const GET = route<'key'>(({ actor, params, query }) => listHistory(actor, params.key, query), 'workflows:read')
