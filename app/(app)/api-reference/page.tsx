import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { ReferenceScreen } from '@/components/api-reference/reference-screen'
import { requireViewer } from '@/lib/server/auth/viewer'
import { type QueryProps, withQuery } from '../with-query'

export const metadata: Metadata = { title: 'API reference' }

export default async function ApiReferencePage(props: QueryProps): Promise<ReactNode> {
  await requireViewer(await withQuery('/api-reference', props))
  return <ReferenceScreen />
}
