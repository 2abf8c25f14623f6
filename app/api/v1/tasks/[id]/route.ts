import { route } from '@/lib/server/api/route'
import { getTask } from '@/lib/server/services/tasks/read'

export const GET = route<'id'>(({ actor, params }) => getTask(actor, params.id), 'tasks:read')
