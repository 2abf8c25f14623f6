import { route } from '@/lib/server/api/route'
import { listTasks } from '@/lib/server/services/tasks/list'

export const GET = route(({ actor, query }) => listTasks(actor, query), 'tasks:read')
