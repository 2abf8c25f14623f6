import { route } from '@/lib/server/api/route'
import { revokeApiKey } from '@/lib/server/services/users/api-keys'

export const DELETE = route<'id'>(({ actor, params }) => revokeApiKey(actor, params.id))
