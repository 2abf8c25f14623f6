import { route } from '@/lib/server/api/route'
import { getCatalog } from '@/lib/server/services/workflows/catalog'

export const GET = route(({ actor }) => getCatalog(actor), 'workflows:read')
