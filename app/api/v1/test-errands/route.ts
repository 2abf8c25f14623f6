import { routeAlsoForPages } from '@/lib/server/api/route'
import { runErrand } from '@/lib/server/services/trials/errands'

export const POST = routeAlsoForPages(
  async ({ actor, body, request }) => runErrand(actor, await body(), request.signal),
  'workflows:write',
)
