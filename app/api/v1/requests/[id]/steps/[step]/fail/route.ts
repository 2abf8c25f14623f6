import { route } from '@/lib/server/api/route'
import { failStep } from '@/lib/server/services/requests/repair'

export const POST = route<'id' | 'step'>(async ({ actor, params, body }) =>
  failStep(actor, params.id, params.step, await body()),
)
