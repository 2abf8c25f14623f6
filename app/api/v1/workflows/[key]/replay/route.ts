import { route } from '@/lib/server/api/route'
import { replayRequests } from '@/lib/server/services/trials/replay'

export const GET = route<'key'>(
  ({ actor, params, query, request }) => replayRequests(actor, params.key, query, request.signal),
  'workflows:read',
)
