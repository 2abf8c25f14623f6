import { route } from '@/lib/server/api/route'
import { checkScenarios } from '@/lib/server/services/trials/scenarios'

export const GET = route<'key'>(
  ({ actor, params, request }) => checkScenarios(actor, params.key, request.signal),
  'workflows:read',
)
