import { route } from '@/lib/server/api/route'
import { exportWorkflow } from '@/lib/server/services/transfer/export'

export const GET = route<'key'>(async ({ actor, params, query }) => {
  const { name, text } = await exportWorkflow(actor, params.key, query)
  const headers = {
    'content-type': 'application/json',
    'content-disposition': `attachment; filename="${name}"`,
    'cache-control': 'no-store',
  }
  return new Response(text, { headers })
}, 'workflows:read')
