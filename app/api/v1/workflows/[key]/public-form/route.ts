import { route } from '@/lib/server/api/route'
import { changePublicForm, getPublicFormSettings } from '@/lib/server/services/triggers/public-form-settings'

export const GET = route<'key'>(({ actor, params }) => getPublicFormSettings(actor, params.key), 'workflows:write')

export const PATCH = route<'key'>(async ({ actor, params, body }) => changePublicForm(actor, params.key, await body()))
