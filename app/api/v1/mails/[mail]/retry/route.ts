import { route } from '@/lib/server/api/route'
import { retryMail } from '@/lib/server/services/mails'

export const POST = route<'mail'>(({ actor, params }) => retryMail(actor, params.mail))
