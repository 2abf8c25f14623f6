import { route } from '@/lib/server/api/route'
import { retryStep } from '@/lib/server/services/requests/repair'

export const POST = route<'id' | 'step'>(async ({ actor, params, body }) =>
  retryStep(actor, params.id, params.step, await body()),
)
