import { route } from '@/lib/server/api/route'
import { listAudit } from '@/lib/server/services/audit/read'

export const GET = route(({ actor, query }) => listAudit(actor, query), 'admin:read')
