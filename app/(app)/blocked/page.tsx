import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { BlockedScreen } from '@/components/blocked/blocked-screen'
import { requireViewer } from '@/lib/server/auth/viewer'
import { isAdmin } from '@/lib/server/services/rights'

export const metadata: Metadata = { title: 'Blocked' }

export default async function BlockedPage(): Promise<ReactNode> {
  if (!isAdmin(await requireViewer('/blocked'))) notFound()
  return <BlockedScreen />
}
