import { readSheetFile } from '@/lib/server/api/body'
import { route } from '@/lib/server/api/route'
import { importPeople } from '@/lib/server/services/users/import'

export const POST = route(({ actor, request, query }) => importPeople(actor, () => readSheetFile(request), query))
