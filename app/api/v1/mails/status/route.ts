import { route } from '@/lib/server/api/route'
import { getMailSetUp } from '@/lib/server/services/mails'

export const GET = route(({ actor }) => getMailSetUp(actor), 'workflows:read')
