import { route } from '@/lib/server/api/route'
import { changeState } from '@/lib/server/services/workflows/change-state'

export const POST = route<'key'>(
  async ({ actor, params, body }) => changeState(actor, params.key, 'archive', await body()),
  'workflows:write',
)
