import { route } from '@/lib/server/api/route'
import { getOwnAccount } from '@/lib/server/services/users/absence'

export const GET = route(({ actor }) => getOwnAccount(actor), 'any')
