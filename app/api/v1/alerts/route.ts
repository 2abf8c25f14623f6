import { route } from '@/lib/server/api/route'
import { listAlerts } from '@/lib/server/services/alerts'

export const GET = route(({ actor, query }) => listAlerts(actor, query), 'admin:read')
