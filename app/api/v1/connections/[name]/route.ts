import { route } from '@/lib/server/api/route'
import { deleteConnection } from '@/lib/server/services/connections/delete'
import { getConnection } from '@/lib/server/services/connections/read'
import { saveConnection } from '@/lib/server/services/connections/save'

export const GET = route<'name'>(({ actor, params }) => getConnection(actor, params.name), 'workflows:read')

export const PUT = route<'name'>(async ({ actor, params, body }) => saveConnection(actor, params.name, await body()))

export const DELETE = route<'name'>(({ actor, params }) => deleteConnection(actor, params.name))
