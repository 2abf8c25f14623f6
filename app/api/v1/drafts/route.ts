import { json } from '@/lib/server/api/reply'
import { route } from '@/lib/server/api/route'
import { createWorkflow } from '@/lib/server/services/workflows/create'

export const POST = route(
  async ({ actor, body }) => json(await createWorkflow(actor, await body()), 201),
  'workflows:write',
)
