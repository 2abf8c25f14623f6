import { csvDownload } from '@/lib/server/api/csv-download'
import { route } from '@/lib/server/api/route'
import { exportAudit } from '@/lib/server/services/audit/read'

export const GET = route(
  async ({ actor, query }) => csvDownload('audit', await exportAudit(actor, query)),
  'admin:read',
)
