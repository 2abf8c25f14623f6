import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { WorkflowsScreen } from '@/components/workflows/workflows-screen'
import { requireViewer } from '@/lib/server/auth/viewer'
import { isEditor } from '@/lib/server/services/access/held'
import { type QueryProps, withQuery } from '../with-query'

export const metadata: Metadata = { title: 'Workflows' }

export default async function WorkflowsPage(props: QueryProps): Promise<ReactNode> {
  if (!(await isEditor(await requireViewer(await withQuery('/workflows', props))))) notFound()
  return <WorkflowsScreen />
}
