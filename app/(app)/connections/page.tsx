import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { ConnectionsScreen } from '@/components/connections/connections-screen'
import { requireViewer } from '@/lib/server/auth/viewer'
import { canAuthor } from '@/lib/server/services/rights'

export const metadata: Metadata = { title: 'Connections' }

export default async function ConnectionsPage(): Promise<ReactNode> {
  if (!canAuthor(await requireViewer('/connections'))) notFound()
  return <ConnectionsScreen />
}
