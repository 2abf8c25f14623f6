import { route } from '@/lib/server/api/route'
import { deleteModule, getModule, saveModule } from '@/lib/server/services/modules'

export const GET = route<'name'>(({ actor, params }) => getModule(actor, params.name), 'workflows:read')

export const PUT = route<'name'>(
  async ({ actor, params, body }) => saveModule(actor, params.name, await body()),
  'workflows:write',
)

export const DELETE = route<'name'>(({ actor, params }) => deleteModule(actor, params.name), 'workflows:write')
