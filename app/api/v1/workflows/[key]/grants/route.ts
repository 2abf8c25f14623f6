import { route } from '@/lib/server/api/route'
import { changeGrants, getGrants } from '@/lib/server/services/access/grants'

export const GET = route<'key'>(({ actor, params }) => getGrants(actor, params.key), 'workflows:read')

export const PATCH = route<'key'>(async ({ actor, params, body }) => changeGrants(actor, params.key, await body()))
