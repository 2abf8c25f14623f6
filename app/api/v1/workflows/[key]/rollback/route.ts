import { route } from '@/lib/server/api/route'
import { rollBack } from '@/lib/server/services/workflows/rollback'

export const POST = route<'key'>(
  async ({ actor, params, body }) => rollBack(actor, params.key, await body()),
  'workflows:write',
)
