import { route } from '@/lib/server/api/route'
import { listForms } from '@/lib/server/services/workflows/forms'

export const GET = route(({ actor, query }) => listForms(actor, query), 'forms:read')
