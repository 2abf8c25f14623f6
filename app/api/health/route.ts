import { json } from '@/lib/server/api/reply'
import { isHealthy } from '@/lib/server/services/health'

export const dynamic = 'force-dynamic'

export async function GET(): Promise<Response> {
  const reply = (await isHealthy()) ? json({ status: 'ok' }) : json({ status: 'unavailable' }, 503)
  return reply.toResponse()
}
