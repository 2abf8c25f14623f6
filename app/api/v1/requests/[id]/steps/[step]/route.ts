import { route } from '@/lib/server/api/route'
import { getStep } from '@/lib/server/services/requests/steps'

export const GET = route<'id' | 'step'>(({ actor, params }) => getStep(actor, params.id, params.step), 'workflows:read')
