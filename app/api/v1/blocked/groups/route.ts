import { route } from '@/lib/server/api/route'
import { listBlockedGroups } from '@/lib/server/services/requests/blocked'

export const GET = route(({ actor }) => listBlockedGroups(actor), 'admin:read')
