import { route } from '@/lib/server/api/route'
import { getTemplate } from '@/lib/server/services/bulk-starts/read'

export const GET = route<'key'>(async ({ actor, params }) => {
  const csv = await getTemplate(actor, params.key)
  const headers = {
    'content-type': 'text/csv; charset=utf-8',
    'content-disposition': `attachment; filename="${params.key}.csv"`,
    'cache-control': 'no-store',
  }
  return new Response(csv, { headers })
}, 'forms:read')
