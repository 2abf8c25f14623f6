import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { SettingsScreen } from '@/components/settings/settings-screen'
import { requireViewer } from '@/lib/server/auth/viewer'
import { type QueryProps, withQuery } from '../with-query'

export const metadata: Metadata = { title: 'Settings' }

export default async function SettingsPage(props: QueryProps): Promise<ReactNode> {
  return <SettingsScreen viewer={await requireViewer(await withQuery('/settings', props))} />
}
