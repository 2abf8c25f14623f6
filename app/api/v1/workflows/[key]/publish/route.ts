import { route } from '@/lib/server/api/route'
import { publishWorkflow } from '@/lib/server/services/workflows/publish'

export const POST = route<'key'>(
  async ({ actor, params, body }) => publishWorkflow(actor, params.key, await body()),
  'workflows:write',
)
