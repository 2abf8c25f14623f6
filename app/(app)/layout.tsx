import type { ReactNode } from 'react'
import { FormViewer } from '@/components/forms/viewer'
import { LiveShell } from '@/components/shell/live-shell'
import { toPerson } from '@/lib/server/auth/actor'
import { currentViewer } from '@/lib/server/auth/viewer'
import { abilitiesOf } from '@/lib/server/services/access/abilities'
import { getCounts } from '@/lib/server/services/counts'

export default async function SignedInLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const viewer = await currentViewer()
  // The page sends a stranger to sign in, since only it knows where to come back to.
  if (!viewer) return children
  return (
    <LiveShell user={viewer} can={await abilitiesOf(viewer)} initialCounts={await getCounts(viewer)}>
      <FormViewer person={toPerson(viewer)}>{children}</FormViewer>
    </LiveShell>
  )
}
