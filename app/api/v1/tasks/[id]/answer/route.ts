import { route } from '@/lib/server/api/route'
import { answerTask } from '@/lib/server/services/tasks/answer'

export const POST = route<'id'>(
  async ({ actor, params, body, idempotencyKey }) => answerTask(actor, params.id, await body(), idempotencyKey),
  'tasks:answer',
)
