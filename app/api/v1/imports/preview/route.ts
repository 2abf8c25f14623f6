import { limits } from '@/lib/limits'
import { routeAlsoForPages } from '@/lib/server/api/route'
import { previewImport } from '@/lib/server/services/transfer/preview'

export const POST = routeAlsoForPages(
  async ({ actor, body }) => previewImport(actor, await body(limits.workflowFileBytes)),
  'workflows:write',
)
