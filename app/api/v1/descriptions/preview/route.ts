import { readBody } from '@/lib/server/api/body'
import { routeAlsoForPages } from '@/lib/server/api/route'
import { previewDescription } from '@/lib/server/services/connections/descriptions'

export const POST = routeAlsoForPages(
  ({ actor, request }) => previewDescription(actor, (maxBytes) => readBody(request, maxBytes)),
  'workflows:write',
)
