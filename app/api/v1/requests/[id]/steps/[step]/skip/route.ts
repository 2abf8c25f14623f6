import { route } from '@/lib/server/api/route'
import { skipStep } from '@/lib/server/services/requests/repair'

export const POST = route<'id' | 'step'>(async ({ actor, params, body }) =>
  skipStep(actor, params.id, params.step, await body()),
)
