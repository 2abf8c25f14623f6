import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { RequestsScreen } from '@/components/requests/requests-screen'
import { requireViewer } from '@/lib/server/auth/viewer'
import { holdsAnywhere } from '@/lib/server/services/access/held'
import { type QueryProps, withQuery } from '../with-query'

export const metadata: Metadata = { title: 'Requests' }

export default async function RequestsPage(props: QueryProps): Promise<ReactNode> {
  const viewer = await requireViewer(await withQuery('/requests', props))
  return <RequestsScreen seesAll={await holdsAnywhere(viewer, 'status')} />
}
