import { route } from '@/lib/server/api/route'
import { checkScenarios } from '@/lib/server/services/trials/scenarios'

export const GET = route<'key'>(({ actor, params }) => checkScenarios(actor, params.key))
