import type { Metadata } from 'next'
import { cache, type ReactNode } from 'react'
import { EditorScreen } from '@/components/editor/editor-screen'
import type { Person } from '@/lib/nodes/kind'
import { toPerson } from '@/lib/server/auth/actor'
import { requireViewer } from '@/lib/server/auth/viewer'
import { findWorkflowToEdit } from '@/lib/server/services/workflows/find'
import { showNotFound } from '../../page-refusal'

interface EditorPageProps {
  params: Promise<{ key: string }>
}

const open = cache(async (key: string): Promise<{ viewer: Person; name: string }> => {
  const viewer = await requireViewer(`/workflows/${key}`)
  const { name } = await findWorkflowToEdit(viewer, key).catch(showNotFound)
  return { viewer: toPerson(viewer), name }
})

export async function generateMetadata({ params }: EditorPageProps): Promise<Metadata> {
  return { title: (await open((await params).key)).name }
}

export default async function EditorPage({ params }: EditorPageProps): Promise<ReactNode> {
  const { key } = await params
  const { viewer } = await open(key)
  return <EditorScreen key={key} workflowKey={key} viewer={viewer} />
}
