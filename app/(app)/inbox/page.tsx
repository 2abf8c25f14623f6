import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { InboxScreen } from '@/components/tasks/inbox-screen'
import { requireViewer } from '@/lib/server/auth/viewer'
import { type QueryProps, withQuery } from '../with-query'

export const metadata: Metadata = { title: 'Inbox' }

export default async function InboxPage(props: QueryProps): Promise<ReactNode> {
  await requireViewer(await withQuery('/inbox', props))
  return <InboxScreen />
}
