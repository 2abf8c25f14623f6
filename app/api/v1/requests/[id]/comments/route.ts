import { route } from '@/lib/server/api/route'
import { addComment, listComments } from '@/lib/server/services/requests/comments'

export const GET = route<'id'>(({ actor, params, query }) => listComments(actor, params.id, query), 'requests:read')
export const POST = route<'id'>(
  async ({ actor, params, body }) => addComment(actor, params.id, await body()),
  'requests:take-part',
)
