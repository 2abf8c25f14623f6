import { limits } from '@/lib/limits'
import { route } from '@/lib/server/api/route'
import { runImport } from '@/lib/server/services/transfer/import'

export const POST = route(
  async ({ actor, body }) => runImport(actor, await body(limits.workflowFileBytes)),
  'workflows:write',
)
