import { route } from '@/lib/server/api/route'
import { restoreVersion } from '@/lib/server/services/workflows/content'

export const POST = route<'key'>(
  async ({ actor, params, body }) => restoreVersion(actor, params.key, await body()),
  'workflows:write',
)
