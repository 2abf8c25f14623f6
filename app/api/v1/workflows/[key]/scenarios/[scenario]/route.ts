import { route } from '@/lib/server/api/route'
import { deleteScenario, getScenario } from '@/lib/server/services/trials/scenarios'

export const GET = route<'key' | 'scenario'>(
  ({ actor, params }) => getScenario(actor, params.key, params.scenario),
  'workflows:read',
)

export const DELETE = route<'key' | 'scenario'>(
  ({ actor, params }) => deleteScenario(actor, params.key, params.scenario),
  'workflows:write',
)
