import type { Metadata } from 'next'
import { cache, type ReactNode } from 'react'
import { ConnectionScreen } from '@/components/connections/connection-screen'
import { requireViewer } from '@/lib/server/auth/viewer'
import { getConnection } from '@/lib/server/services/connections/read'
import type { ConnectionView } from '@/lib/server/services/connections/views'
import { showNotFound } from '../../page-refusal'

interface ConnectionPageProps {
  params: Promise<{ name: string }>
}

const open = cache(async (name: string): Promise<ConnectionView> => {
  const viewer = await requireViewer(`/connections/${name}`)
  return getConnection(viewer, name).catch(showNotFound)
})

export async function generateMetadata({ params }: ConnectionPageProps): Promise<Metadata> {
  return { title: (await open((await params).name)).title }
}

export default async function ConnectionPage({ params }: ConnectionPageProps): Promise<ReactNode> {
  const { name } = await open((await params).name)
  return <ConnectionScreen key={name} name={name} />
}
