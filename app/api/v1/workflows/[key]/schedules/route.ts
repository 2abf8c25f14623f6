import { route } from '@/lib/server/api/route'
import { listSchedules } from '@/lib/server/services/triggers/list-schedules'

export const GET = route<'key'>(({ actor, params }) => listSchedules(actor, params.key), 'workflows:read')
