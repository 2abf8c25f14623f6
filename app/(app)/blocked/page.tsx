import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { BlockedScreen } from '@/components/blocked/blocked-screen'
import { requireViewer } from '@/lib/server/auth/viewer'
import { holdsAnywhere } from '@/lib/server/services/access/held'

export const metadata: Metadata = { title: 'Blocked' }

export default async function BlockedPage(): Promise<ReactNode> {
  if (!(await holdsAnywhere(await requireViewer('/blocked'), 'operate'))) notFound()
  return <BlockedScreen />
}
