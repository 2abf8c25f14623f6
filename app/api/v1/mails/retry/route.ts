import { route } from '@/lib/server/api/route'
import { retryFailedMails } from '@/lib/server/services/mails'

export const POST = route(({ actor }) => retryFailedMails(actor))
