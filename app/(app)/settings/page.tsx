import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { SettingsScreen } from '@/components/settings/settings-screen'
import { requireViewer } from '@/lib/server/auth/viewer'
import { usesPassword } from '@/lib/server/services/users/sign-in-ways'
import { type QueryProps, withQuery } from '../with-query'

export const metadata: Metadata = { title: 'Settings' }

export default async function SettingsPage(props: QueryProps): Promise<ReactNode> {
  const viewer = await requireViewer(await withQuery('/settings', props))
  return <SettingsScreen viewer={viewer} usesPassword={await usesPassword(viewer)} />
}
