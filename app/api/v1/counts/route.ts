import { route } from '@/lib/server/api/route'
import { getCounts } from '@/lib/server/services/counts'

export const GET = route(({ actor }) => getCounts(actor), 'tasks:read')
