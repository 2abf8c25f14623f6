'use client'

import type { ReactNode } from 'react'
import { toast } from 'sonner'
import { dropAllDrafts } from '@/components/forms/drafts'
import { Spinner } from '@/components/ui/spinner'
import { signOut } from '@/lib/queries/auth'
import { useCounts, useSessionRenewal } from '@/lib/queries/shell'
import type { Abilities } from '@/lib/server/services/access/abilities'
import type { Counts } from '@/lib/server/services/counts'
import { AbilitiesContext } from './abilities'
import { AppShell } from './app-shell'
import type { ShellUser } from './navigation'

interface LiveShellProps {
  user: ShellUser
  can: Abilities
  initialCounts: Counts
  children: ReactNode
}

export function LiveShell({ user, can, initialCounts, children }: LiveShellProps): ReactNode {
  const { counts, isReconnecting } = useCounts(initialCounts)
  useSessionRenewal()
  // Alerts are listed on the Blocked page.
  const shown = { inbox: counts.inbox, blocked: counts.blocked + counts.alerts }
  return (
    <AbilitiesContext value={can}>
      <AppShell user={user} counts={shown} onSignOut={leave}>
        {children}
        <div role="status" className="pointer-events-none fixed inset-x-0 bottom-4 z-40 flex justify-center">
          {isReconnecting && (
            <span className="flex h-8 animate-fade-in items-center gap-2 rounded-full border bg-popover px-3 text-muted-foreground shadow-md">
              <Spinner className="size-3.5" />
              Reconnecting…
            </span>
          )}
        </div>
      </AppShell>
    </AbilitiesContext>
  )
}

function leave(): Promise<unknown> {
  dropAllDrafts()
  return signOut().then(
    () => location.assign('/sign-in'),
    (error: Error) => toast.error(`You are still signed in. ${error.message}`),
  )
}
