import { route } from '@/lib/server/api/route'
import { listBlockedSteps } from '@/lib/server/services/requests/blocked'

export const GET = route(({ actor, query }) => listBlockedSteps(actor, query), 'admin:read')
