import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import { cache, type ReactNode } from 'react'
import { EditorScreen } from '@/components/editor/editor-screen'
import { MoveRights } from '@/components/repair/move-all-dialog'
import type { Person } from '@/lib/nodes/kind'
import { toPerson } from '@/lib/server/auth/actor'
import { requireViewer } from '@/lib/server/auth/viewer'
import { ServiceError } from '@/lib/server/services/errors'
import { findWorkflowToEdit } from '@/lib/server/services/workflows/read'

interface EditorPageProps {
  params: Promise<{ key: string }>
}

const open = cache(async (key: string): Promise<{ viewer: Person; mayMove: boolean; name: string }> => {
  const viewer = await requireViewer(`/workflows/${key}`)
  const { name } = await findWorkflowToEdit(viewer, key).catch((error) => {
    if (error instanceof ServiceError) notFound()
    throw error
  })
  return { viewer: toPerson(viewer), mayMove: viewer.role === 'admin', name }
})

export async function generateMetadata({ params }: EditorPageProps): Promise<Metadata> {
  return { title: (await open((await params).key)).name }
}

export default async function EditorPage({ params }: EditorPageProps): Promise<ReactNode> {
  const { key } = await params
  const { viewer, mayMove } = await open(key)
  return (
    <MoveRights mayMove={mayMove}>
      <EditorScreen key={key} workflowKey={key} viewer={viewer} />
    </MoveRights>
  )
}
