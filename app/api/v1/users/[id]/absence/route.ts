import { route } from '@/lib/server/api/route'
import { endAbsence, setAbsence } from '@/lib/server/services/users/absence'

export const PUT = route<'id'>(async ({ actor, params, body }) => setAbsence(actor, params.id, await body()))

export const DELETE = route<'id'>(({ actor, params }) => endAbsence(actor, params.id))
