import { route } from '@/lib/server/api/route'
import { listScenarios, saveScenario } from '@/lib/server/services/trials/scenarios'

export const GET = route<'key'>(({ actor, params }) => listScenarios(actor, params.key), 'workflows:read')

export const POST = route<'key'>(
  async ({ actor, params, body }) => saveScenario(actor, params.key, await body()),
  'workflows:write',
)
