import { route } from '@/lib/server/api/route'
import { reassignTask } from '@/lib/server/services/tasks/reassign'

export const POST = route<'id'>(
  async ({ actor, params, body }) => reassignTask(actor, params.id, await body()),
  'tasks:answer',
)
