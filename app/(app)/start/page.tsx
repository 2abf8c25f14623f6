import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { FormsScreen } from '@/components/start/forms-screen'
import { requireViewer } from '@/lib/server/auth/viewer'
import { canAuthor } from '@/lib/server/services/rights'

export const metadata: Metadata = { title: 'New request' }

export default async function FormsPage(): Promise<ReactNode> {
  return <FormsScreen canAuthor={canAuthor(await requireViewer('/start'))} />
}
