'use client'

import { Plane } from 'lucide-react'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Time } from '@/components/ui/time'
import { useOwnAccount } from '@/lib/queries/task'

export function AwayButton(): ReactNode {
  return (
    <Button asChild>
      <Link href="/settings">
        <Plane />
        Out of office…
      </Link>
    </Button>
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
