import { limits } from '@/lib/limits'
import { json, type Reply } from '@/lib/server/api/reply'
import { route } from '@/lib/server/api/route'
import { getWorkflow } from '@/lib/server/services/workflows/read'
import { saveDraft } from '@/lib/server/services/workflows/save-draft'

export const GET = route<'key'>(
  async ({ actor, params }) => withEtag(await getWorkflow(actor, params.key)),
  'workflows:read',
)

export const PUT = route<'key'>(async ({ actor, params, body, request }) => {
  const file = await body(limits.workflowFileBytes)
  return withEtag(await saveDraft(actor, params.key, file, revisionIn(request.headers.get('if-match'))))
}, 'workflows:write')

function withEtag(workflow: { revision: number }): Reply {
  return json(workflow, 200, { etag: `"${workflow.revision}"` })
}

/** A proxy that compresses may have weakened the tag. One that names no revision gives NaN, which matches none. */
function revisionIn(ifMatch: string | null): number | undefined {
  return ifMatch === null || ifMatch === '*' ? undefined : Number(/^(?:W\/)?"?(\d+)"?$/.exec(ifMatch)?.[1])
}
