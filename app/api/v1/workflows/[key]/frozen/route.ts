import { route } from '@/lib/server/api/route'
import { getFrozen } from '@/lib/server/services/trials/errands'

export const GET = route<'key'>(({ actor, params, query }) => getFrozen(actor, params.key, query), 'workflows:read')
