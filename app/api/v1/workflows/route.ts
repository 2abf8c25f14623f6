import { route } from '@/lib/server/api/route'
import { listWorkflows } from '@/lib/server/services/workflows/read'

export const GET = route(({ actor, query }) => listWorkflows(actor, query))
