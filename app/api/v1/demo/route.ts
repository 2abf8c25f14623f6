import { route } from '@/lib/server/api/route'
import { loadDemo } from '@/lib/server/services/demo/load'
import { removeDemo } from '@/lib/server/services/demo/remove'
import { getDemo } from '@/lib/server/services/demo/turn'

export const GET = route(({ actor }) => getDemo(actor), 'admin:read')

export const POST = route(({ actor }) => loadDemo(actor))

export const DELETE = route(({ actor }) => removeDemo(actor))
