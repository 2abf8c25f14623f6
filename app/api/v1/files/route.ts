import { readBody } from '@/lib/server/api/body'
import { routeAlsoForPages } from '@/lib/server/api/route'
import { uploadFile } from '@/lib/server/services/files/upload'

export const POST = routeAlsoForPages(
  ({ actor, query, request }) =>
    uploadFile(actor, { ...query, type: request.headers.get('content-type') }, (maxBytes) =>
      readBody(request, maxBytes),
    ),
  'requests:take-part',
)
