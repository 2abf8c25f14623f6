import { redirect } from 'next/navigation'
import { requireViewer } from '@/lib/server/auth/viewer'
import { canAuthor } from '@/lib/server/services/rights'

export default async function HomePage(): Promise<never> {
  redirect(canAuthor(await requireViewer('/')) ? '/workflows' : '/inbox')
}
