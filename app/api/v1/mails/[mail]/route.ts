import { route } from '@/lib/server/api/route'
import { getMail } from '@/lib/server/services/mails'

export const GET = route<'mail'>(({ actor, params }) => getMail(actor, params.mail))
