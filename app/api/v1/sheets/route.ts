import { readSheetFile } from '@/lib/server/api/body'
import { route } from '@/lib/server/api/route'
import { readSpreadsheet } from '@/lib/server/services/sheets'

export const POST = route(
  async ({ actor, request }) => ({
    sheets: await readSpreadsheet(actor, await readSheetFile(request)),
  }),
  'workflows:write',
)
