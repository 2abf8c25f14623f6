import { route } from '@/lib/server/api/route'
import { getWaiting } from '@/lib/server/services/requests/waiting'

export const GET = route<'id'>(({ actor, params }) => getWaiting(actor, params.id), 'requests:read')
