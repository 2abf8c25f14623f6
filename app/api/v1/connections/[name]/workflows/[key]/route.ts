import { route } from '@/lib/server/api/route'
import { grantConnection, revokeConnection } from '@/lib/server/services/connections/grants'

export const PUT = route<'name' | 'key'>(
  ({ actor, params }) => grantConnection(actor, params.name, params.key),
  'workflows:write',
)

export const DELETE = route<'name' | 'key'>(
  ({ actor, params }) => revokeConnection(actor, params.name, params.key),
  'workflows:write',
)
