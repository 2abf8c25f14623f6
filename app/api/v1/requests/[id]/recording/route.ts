import { route } from '@/lib/server/api/route'
import { getRecording } from '@/lib/server/services/trials/past-request'

export const GET = route<'id'>(({ actor, params }) => getRecording(actor, params.id), 'workflows:read')
