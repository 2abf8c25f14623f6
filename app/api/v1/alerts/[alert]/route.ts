import { route } from '@/lib/server/api/route'
import { dismissAlert, dismissing } from '@/lib/server/services/alerts'
import { parseInput } from '@/lib/server/services/input'

export const DELETE = route<'alert'>(({ actor, params, query }) =>
  dismissAlert(actor, params.alert, parseInput(dismissing, query).andEarlier === 'true'),
)
