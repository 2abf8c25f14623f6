import { route } from '@/lib/server/api/route'
import { dismissAlert } from '@/lib/server/services/alerts'

export const DELETE = route<'alert'>(({ actor, params }) => dismissAlert(actor, params.alert))
