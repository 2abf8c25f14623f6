'use client'

import type { ReactNode } from 'react'
import { toast } from 'sonner'
import { Spinner } from '@/components/ui/spinner'
import { signOut } from '@/lib/queries/auth'
import { useCounts, useSessionRenewal } from '@/lib/queries/shell'
import { AppShell } from './app-shell'
import type { ShellCounts, ShellUser } from './navigation'

interface LiveShellProps {
  user: ShellUser
  initialCounts: ShellCounts
  children: ReactNode
}

export function LiveShell({ user, initialCounts, children }: LiveShellProps): ReactNode {
  const { counts, isReconnecting } = useCounts(initialCounts)
  useSessionRenewal()
  return (
    <AppShell user={user} counts={counts} onSignOut={leave}>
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
  )
}

function leave(): Promise<unknown> {
  return signOut().then(
    () => location.assign('/sign-in'),
    (error: Error) => toast.error(`You are still signed in. ${error.message}`),
  )
}
