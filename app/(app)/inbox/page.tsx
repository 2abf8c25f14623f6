import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { InboxScreen } from '@/components/tasks/inbox-screen'
import { requireViewer } from '@/lib/server/auth/viewer'

export const metadata: Metadata = { title: 'Inbox' }

export default async function InboxPage(): Promise<ReactNode> {
  await requireViewer('/inbox')
  return <InboxScreen />
}
