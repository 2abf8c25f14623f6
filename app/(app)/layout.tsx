import type { ReactNode } from 'react'
import { DemoNotice } from '@/components/demo/demo-notice'
import { FormViewer } from '@/components/forms/viewer'
import { LiveShell } from '@/components/shell/live-shell'
import { toPerson } from '@/lib/server/auth/actor'
import { currentViewer } from '@/lib/server/auth/viewer'
import { abilitiesOf } from '@/lib/server/services/access/abilities'
import { getCounts } from '@/lib/server/services/counts'
import { getDemo } from '@/lib/server/services/demo/turn'
import { isAdmin } from '@/lib/server/services/rights'

export default async function SignedInLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const viewer = await currentViewer()
  // The page sends a stranger to sign in, since only it knows where to come back to.
  if (!viewer) return children
  return (
    <LiveShell user={viewer} can={await abilitiesOf(viewer)} initialCounts={await getCounts(viewer)}>
      {isAdmin(viewer) && <DemoNotice initial={await getDemo(viewer)} />}
      <FormViewer person={toPerson(viewer)}>{children}</FormViewer>
    </LiveShell>
  )
}
