import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { ModulesScreen } from '@/components/modules/modules-screen'
import { requireViewer } from '@/lib/server/auth/viewer'
import { canAuthor } from '@/lib/server/services/rights'

export const metadata: Metadata = { title: 'Modules' }

export default async function ModulesPage(): Promise<ReactNode> {
  if (!canAuthor(await requireViewer('/modules'))) notFound()
  return <ModulesScreen />
}
