import { route } from '@/lib/server/api/route'
import { parseInput } from '@/lib/server/services/input'
import { awaitRequest, waiting } from '@/lib/server/services/requests/await'
import { eraseRequest } from '@/lib/server/services/requests/erase'

export const GET = route<'id'>(
  ({ actor, params, query, request }) =>
    awaitRequest(actor, params.id, parseInput(waiting, query).wait, request.signal),
  'requests:read',
)

export const DELETE = route<'id'>(({ actor, params }) => eraseRequest(actor, params.id))
