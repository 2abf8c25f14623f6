import { route } from '@/lib/server/api/route'
import { listGroups } from '@/lib/server/services/users/groups'

export const GET = route(({ actor, query }) => listGroups(actor, query), 'workflows:read')
