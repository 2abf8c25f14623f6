import { route } from '@/lib/server/api/route'
import { sendTestMail } from '@/lib/server/services/mails'

export const POST = route(async ({ actor, body }) => sendTestMail(actor, await body()))
