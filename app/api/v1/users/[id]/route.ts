import { route } from '@/lib/server/api/route'
import { updateUser } from '@/lib/server/services/users/update'

export const PATCH = route<'id'>(async ({ actor, params, body }) => updateUser(actor, params.id, await body()))
