import { route } from '@/lib/server/api/route'
import { inviteUser } from '@/lib/server/services/users/invite'

export const POST = route<'id'>(({ actor, params }) => inviteUser(actor, params.id))
