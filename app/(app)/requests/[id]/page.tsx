import type { Metadata } from 'next'
import { cache, type ReactNode } from 'react'
import { ProgressScreen } from '@/components/progress/progress-screen'
import { requireViewer } from '@/lib/server/auth/viewer'
import { getProgress } from '@/lib/server/services/requests/progress'
import { getBlueprint } from '@/lib/server/services/requests/read'
import { showNotFound } from '../../page-refusal'

interface Props {
  params: Promise<{ id: string }>
}

const load = cache(async (id: string) => {
  const viewer = await requireViewer(`/requests/${id}`)
  return Promise.all([getProgress(viewer, id), getBlueprint(viewer, id)]).catch(showNotFound)
})

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const [{ request }] = await load((await params).id)
  return { title: `${request.workflowName} #${request.number}` }
}

export default async function ProgressPage({ params }: Props): Promise<ReactNode> {
  const [progress, blueprint] = await load((await params).id)
  return <ProgressScreen initial={progress} blueprint={blueprint} />
}
