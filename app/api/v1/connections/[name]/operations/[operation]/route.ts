import { route } from '@/lib/server/api/route'
import { getOperation } from '@/lib/server/services/connections/read-operations'

export const GET = route<'name' | 'operation'>(
  ({ actor, params }) => getOperation(actor, params.name, params.operation),
  'workflows:read',
)
