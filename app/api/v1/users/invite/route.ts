import { route } from '@/lib/server/api/route'
import { inviteUsers } from '@/lib/server/services/users/invite-many'

export const POST = route(async ({ actor, body }) => ({ mailed: await inviteUsers(actor, await body()) }))
