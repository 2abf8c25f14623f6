import { ArrowLeft } from 'lucide-react'
import type { Metadata } from 'next'
import Link from 'next/link'
import { redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { TaskPanel } from '@/components/tasks/task-panel'
import { Button } from '@/components/ui/button'
import { Page } from '@/components/ui/page'
import { requireViewer } from '@/lib/server/auth/viewer'
import { findVisibleTask } from '@/lib/server/services/tasks/read'
import { showNotFound } from '../../page-refusal'

export const metadata: Metadata = { title: 'Task' }

export default async function TaskPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id } = await params
  const viewer = await requireViewer(`/inbox/${id}`)
  const { assigneeId, requestId } = await findVisibleTask(viewer, id).catch(showNotFound)
  if (assigneeId !== viewer.id) redirect(`/requests/${requestId}`)
  return (
    <Page className="max-w-3xl gap-2">
      <Button asChild variant="ghost" size="sm" className="w-fit">
        <Link href="/inbox">
          <ArrowLeft />
          All tasks
        </Link>
      </Button>
      <TaskPanel key={id} id={id} />
    </Page>
  )
}
