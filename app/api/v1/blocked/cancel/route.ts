import { route } from '@/lib/server/api/route'
import { cancelGroup } from '@/lib/server/services/requests/blocked'

export const POST = route(async ({ actor, body }) => cancelGroup(actor, await body()))
