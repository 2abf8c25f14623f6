import { route } from '@/lib/server/api/route'
import { previewDemoRemoval } from '@/lib/server/services/demo/remove'

export const GET = route(({ actor }) => previewDemoRemoval(actor), 'admin:read')
