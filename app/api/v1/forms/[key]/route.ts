import { route } from '@/lib/server/api/route'
import { getForm } from '@/lib/server/services/workflows/forms'

export const GET = route<'key'>(({ actor, params }) => getForm(actor, params.key), 'forms:read')
