import { route } from '@/lib/server/api/route'
import { nudgeStep } from '@/lib/server/services/tasks/nudge'

export const POST = route<'id' | 'step'>(
  ({ actor, params }) => nudgeStep(actor, params.id, params.step),
  'requests:start',
)
