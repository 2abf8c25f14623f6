import { route } from '@/lib/server/api/route'
import { approveTasks } from '@/lib/server/services/tasks/approve-many'

export const POST = route(async ({ actor, body }) => approveTasks(actor, await body()), 'tasks:answer')
