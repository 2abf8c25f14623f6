import { route } from '@/lib/server/api/route'
import { getUser } from '@/lib/server/services/users/list'
import { updateUser } from '@/lib/server/services/users/update'

export const GET = route<'id'>(({ actor, params }) => getUser(actor, params.id), 'admin:read')

export const PATCH = route<'id'>(async ({ actor, params, body }) => updateUser(actor, params.id, await body()))
