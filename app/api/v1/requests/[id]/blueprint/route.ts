import { route } from '@/lib/server/api/route'
import { getBlueprint } from '@/lib/server/services/requests/read'

export const GET = route<'id'>(({ actor, params }) => getBlueprint(actor, params.id), 'requests:read')
