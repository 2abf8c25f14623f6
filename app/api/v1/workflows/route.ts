import { limits } from '@/lib/limits'
import { route } from '@/lib/server/api/route'
import { importWorkflow } from '@/lib/server/services/workflows/create'
import { listWorkflows } from '@/lib/server/services/workflows/read'

export const GET = route(({ actor, query }) => listWorkflows(actor, query), 'workflows:read')

export const POST = route(
  async ({ actor, body }) => importWorkflow(actor, await body(limits.workflowFileBytes)),
  'workflows:write',
)
