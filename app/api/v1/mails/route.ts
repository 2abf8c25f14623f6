import { route } from '@/lib/server/api/route'
import { listMails } from '@/lib/server/services/mails'

export const GET = route(({ actor, query }) => listMails(actor, query), 'admin:read')
