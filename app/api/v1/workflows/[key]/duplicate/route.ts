import { route } from '@/lib/server/api/route'
import { duplicateWorkflow } from '@/lib/server/services/workflows/create'

export const POST = route<'key'>(
  async ({ actor, params, body }) => duplicateWorkflow(actor, params.key, await body()),
  'workflows:write',
)
