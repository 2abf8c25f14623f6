import { limits } from '@/lib/limits'
import { readBody } from '@/lib/server/api/body'
import { route } from '@/lib/server/api/route'
import { importBpmnFile } from '@/lib/server/services/workflows/import-bpmn'

export const POST = route(
  ({ actor, request, query }) =>
    importBpmnFile(actor, async () => new Blob([await readBody(request, limits.bpmn.bytes)]), query),
  'workflows:write',
)
