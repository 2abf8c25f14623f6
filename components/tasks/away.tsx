'use client'

import { Plane } from 'lucide-react'
import type { ReactNode } from 'react'
import { AbsenceDialog } from '@/components/settings/absence'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Time } from '@/components/ui/time'
import { useOwnAccount } from '@/lib/queries/directory'

export function AwayButton(): ReactNode {
  return (
    <AbsenceDialog
      trigger={
        <Button>
          <Plane />
          Out of office…
        </Button>
      }
    />
  )
}

export function AwayNotice(): ReactNode {
  const absence = useOwnAccount().data?.absence
  if (!absence) return null
  const { from, until, substitute } = absence
  const hasBegun = Date.parse(from) <= Date.now()
  return (
    <Callout
      tone={hasBegun ? 'warning' : 'info'}
      title={hasBegun ? 'You are out of office' : 'You will be out of office'}
      action={<AbsenceDialog trigger={<Button size="sm">Change…</Button>} />}
    >
      Your tasks go to {substitute.name}{' '}
      {!hasBegun && (
        <>
          from <Time value={from} format="absolute" />{' '}
        </>
      )}
      until <Time value={until} format="absolute" />.
    </Callout>
  )
}
