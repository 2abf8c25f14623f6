import { route } from '@/lib/server/api/route'
import { getDependencies } from '@/lib/server/services/workflows/dependencies'

export const GET = route<'key'>(({ actor, params }) => getDependencies(actor, params.key), 'workflows:read')
