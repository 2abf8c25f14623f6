import { route } from '@/lib/server/api/route'
import { listApiKeys } from '@/lib/server/services/users/api-keys'

export const GET = route(({ actor }) => listApiKeys(actor))
