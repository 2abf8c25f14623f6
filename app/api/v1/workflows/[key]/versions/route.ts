import { route } from '@/lib/server/api/route'
import { listVersions } from '@/lib/server/services/workflows/versions'

export const GET = route<'key'>(({ actor, params, query }) => listVersions(actor, params.key, query), 'workflows:read')
