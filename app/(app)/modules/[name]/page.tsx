import type { Metadata } from 'next'
import { cache, type ReactNode } from 'react'
import { ModuleScreen } from '@/components/modules/module-screen'
import { requireViewer } from '@/lib/server/auth/viewer'
import { getModule } from '@/lib/server/services/modules'
import { showNotFound } from '../../page-refusal'

interface ModulePageProps {
  params: Promise<{ name: string }>
}

const open = cache(async (name: string): Promise<string> => {
  const viewer = await requireViewer(`/modules/${name}`)
  return (await getModule(viewer, name).catch(showNotFound)).name
})

export async function generateMetadata({ params }: ModulePageProps): Promise<Metadata> {
  return { title: await open((await params).name) }
}

export default async function ModulePage({ params }: ModulePageProps): Promise<ReactNode> {
  const name = await open((await params).name)
  return <ModuleScreen key={name} name={name} />
}
