import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { GalleryScreen } from '@/components/examples/gallery-screen'
import { requireViewer } from '@/lib/server/auth/viewer'
import { getDemo } from '@/lib/server/services/demo/turn'
import { canAuthor, isAdmin } from '@/lib/server/services/rights'
import { listExamples } from '@/lib/server/services/workflows/examples'

export const metadata: Metadata = { title: 'Examples' }

export default async function ExamplesPage(): Promise<ReactNode> {
  const viewer = await requireViewer('/examples')
  if (!canAuthor(viewer)) notFound()
  return <GalleryScreen examples={listExamples()} demo={isAdmin(viewer) ? await getDemo(viewer) : undefined} />
}
