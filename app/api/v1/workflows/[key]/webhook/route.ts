import { route } from '@/lib/server/api/route'
import { changeWebhook, getWebhook } from '@/lib/server/services/triggers/webhook-settings'

export const GET = route<'key'>(({ actor, params }) => getWebhook(actor, params.key), 'workflows:write')

export const PATCH = route<'key'>(async ({ actor, params, body }) => changeWebhook(actor, params.key, await body()))
