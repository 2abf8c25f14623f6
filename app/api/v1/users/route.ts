import { json } from '@/lib/server/api/reply'
import { route } from '@/lib/server/api/route'
import { createUser } from '@/lib/server/services/users/create'
import { listUsers } from '@/lib/server/services/users/list'

export const GET = route(({ actor, query }) => listUsers(actor, query), 'workflows:read')

export const POST = route(async ({ actor, body }) => json(await createUser(actor, await body()), 201))
