import { json } from '@/lib/server/api/route'
import { isHealthy } from '@/lib/server/services/health'

export const dynamic = 'force-dynamic'

export async function GET(): Promise<Response> {
  return (await isHealthy()) ? json({ status: 'ok' }) : json({ status: 'unavailable' }, 503)
}
