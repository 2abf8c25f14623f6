import { route } from '@/lib/server/api/route'
import { changeGroup, deleteGroup, getGroup } from '@/lib/server/services/users/groups'

export const GET = route<'name'>(({ actor, params }) => getGroup(actor, params.name), 'workflows:read')

export const PATCH = route<'name'>(async ({ actor, params, body }) => changeGroup(actor, params.name, await body()))

export const DELETE = route<'name'>(({ actor, params }) => deleteGroup(actor, params.name))
