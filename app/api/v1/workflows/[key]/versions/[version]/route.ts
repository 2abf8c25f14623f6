import { route } from '@/lib/server/api/route'
import { getVersion } from '@/lib/server/services/workflows/content'

export const GET = route<'key' | 'version'>(
  ({ actor, params }) => getVersion(actor, params.key, params.version),
  'workflows:read',
)
