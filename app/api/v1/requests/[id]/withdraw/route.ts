import { route } from '@/lib/server/api/route'
import { withdrawRequest } from '@/lib/server/services/requests/close'

export const POST = route<'id'>(
  async ({ actor, params, body }) => withdrawRequest(actor, params.id, await body()),
  'requests:start',
)
