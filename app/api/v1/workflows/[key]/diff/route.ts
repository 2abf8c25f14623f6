import { route } from '@/lib/server/api/route'
import { compareVersions } from '@/lib/server/services/workflows/content'

export const GET = route<'key'>(
  ({ actor, params, query }) => compareVersions(actor, params.key, query),
  'workflows:read',
)
