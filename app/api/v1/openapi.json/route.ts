import { describeApi } from '@/lib/server/api/description'
import { route } from '@/lib/server/api/route'

export const GET = route(async () => describeApi(), 'any')
