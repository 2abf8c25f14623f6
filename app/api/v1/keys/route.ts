import { json } from '@/lib/server/api/reply'
import { route } from '@/lib/server/api/route'
import { createApiKey, listApiKeys } from '@/lib/server/services/users/api-keys'

export const GET = route(({ actor, query }) => listApiKeys(actor, query), 'admin:read')

export const POST = route(async ({ actor, body }) => json(await createApiKey(actor, await body()), 201))
